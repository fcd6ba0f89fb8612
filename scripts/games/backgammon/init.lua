local steps = require "steps"
local track = require "track"

-- How many checkers begin at each number of pips from their seat's end.
local START = { [24] = 2, [13] = 5, [8] = 3, [6] = 5 }

local DIE_FACES = {}
for pips = 1, 6 do DIE_FACES[tostring(pips)] = ("dice/%d.svg"):format(pips) end

---Each seat rolls one die until they differ. The higher begins, and plays those two.
local function roll_for_start(game)
  local first, second = game.seats[1], game.seats[2]
  local one, other
  repeat
    one, other = game:roll(6), game:roll(6)
  until one ~= other
  game:say("%s rolls %d, and %s rolls %d", first, one, second, other)
  game.vars.dice = { one, other }
  game:hand_to(one > other and first or second)
end

local function roll(game)
  if game.turn == 1 then return end
  local one, other = game:roll(6), game:roll(6)
  game:say("%s rolls %d and %d", game.mover, one, other)
  game.vars.dice = one == other and { one, one, one, one } or { one, other }
end

local function has_hope(game, seat) return steps.has_hope(track.census(game, seat)) end

---A house rule may shut both seats out for good. The turn then stays, and the game is drawn.
local function pass_the_dice(game)
  if not has_hope(game, game.mover) and not has_hope(game, game.mover.next) then return end
  local dice = game.vars.dice
  game:say("%s cannot play %s", game.mover, dice[1] == dice[#dice] and dice[1] or table.concat(dice, " or "))
  game:end_turn()
end

local function status(game)
  local lines = { "dice: " .. table.concat(game.vars.dice, " ") }
  for _, seat in ipairs(game.seats) do
    table.insert(lines, ("%s: %d on the board, pip count %d"):format(seat, game:count(seat), track.race(game, seat)))
  end
  return lines
end

define {
  name = "backgammon",
  help = "Race your fifteen checkers home, and hit those that stand alone.",
  rules = [[You win by bearing off all your checkers. White goes down from 24 to 1, and black goes up from 1 to 24. In
    your turn two dice are rolled, and you move one checker by each. A double counts four times. Type each step by
    itself, as in `13/8`.

    A checker cannot land where two or more of your rival's stand. If it lands on a single one, that is hit and goes to
    the `bar`, from where it must come in again before any other moves. You must play both dice if you can, and if
    either can be played but not both, the higher.

    Once all your checkers are on your last six points, you may bear them `off`. That takes the exact number, but a
    higher one will do for your rearmost checker. There is no doubling cube, and a gammon counts as any other win.]],
  seats = { "white", "black" },
  board = {
    points = track.points, links = { track.line }, stacks = true,
    spread = 5, color = "#4a2c17", picture = "boards/backgammon.svg",
  },
  pictures = DIE_FACES,
  vars = { dice = {} },
  setup = function(game)
    for _, seat in ipairs(game.seats) do
      for pips, count in pairs(START) do
        for _ = 1, count do game:put(track.point(game, seat, pips), seat, "checker") end
      end
    end
    roll_for_start(game)
  end,
  on = { turn_start = roll },
  stuck = pass_the_dice,
  status = status,
  tray = function(game) return game.vars.dice end,
}

piece {
  name = "checker", symbol = "●", letter = "O", picture = "discs/man.svg",
  help = "It goes as many points as a die shows.",
}

local function origins(game)
  local points = {}
  for _, checker in ipairs(game:pieces(game.mover)) do
    if checker.cell ~= points[#points] and checker.cell.name ~= "off" then table.insert(points, checker.cell) end
  end
  return points
end

local function destinations(game, from)
  local points, pips = {}, track.pips(game.mover, from)
  for _, die in ipairs(game.vars.dice) do table.insert(points, track.point(game, game.mover, pips - die)) end
  return points
end

---The lowest die that takes a checker so far. Only in bearing off can it be higher than the distance.
local function die_for(game, from, to)
  local distance, lowest = track.pips(game.mover, from) - track.pips(game.mover, to), math.huge
  for _, die in ipairs(game.vars.dice) do
    if die >= distance then lowest = math.min(lowest, die) end
  end
  return lowest
end

local function use_up(game, die)
  local dice = game.vars.dice
  table.remove(dice, dice[1] == die and 1 or 2)
  if #dice == 0 then game:end_turn() end
end

---Both seats' checkers may lie on the bar.
local function own_checker(game, point)
  local stack = point.stack
  for level = #stack, 1, -1 do
    if stack[level].owner == game.mover then return stack[level] end
  end
end

move {
  name = "move",
  help = "Moves a checker by one of the dice.",
  main = true,
  free = true,
  repeats = true,
  args = { arg.cell("from"):among(origins), arg.cell("to"):among(destinations) },
  check = function(game, from, to)
    local census = track.census(game, game.mover)
    return steps.objection(census, game.vars.dice, track.pips(game.mover, from), die_for(game, from, to))
  end,
  apply = function(game, from, to)
    use_up(game, die_for(game, from, to))
    local checker = own_checker(game, from)
    if to.name == "off" then return checker:remove() end
    if game.mover:opposes(to.owner) then
      game:say("%s hits on %s", game.mover, to)
      to.piece:move(game:cell("bar"))
    end
    checker:move(to)
  end,
}

ending {
  name = "borne-off",
  help = "A seat wins when it has borne off all its checkers.",
  ending = function(game)
    for _, seat in ipairs(game.seats) do
      if track.race(game, seat) == 0 then game:win(seat, "all its checkers are borne off") end
    end
  end,
}

require "hints"
