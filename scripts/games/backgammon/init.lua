local steps = require "steps"
local track = require "track"

-- How many checkers begin at each number of pips from their seat's end.
local START = { [24] = 2, [13] = 5, [8] = 3, [6] = 5 }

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
  board = { points = track.points, links = { track.line }, stacks = true },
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
  stuck = function(game)
    game:say("%s cannot play %s", game.mover, table.concat(game.vars.dice, " or ", 1, math.min(#game.vars.dice, 2)))
    game:end_turn()
  end,
  status = function(game)
    local lines = { "dice: " .. table.concat(game.vars.dice, " ") }
    for _, seat in ipairs(game.seats) do
      table.insert(lines, ("%s has %d checkers, %d pips to go"):format(seat, game:count(seat), track.race(game, seat)))
    end
    return lines
  end,
}

piece { name = "checker", symbol = "●", letter = "O" }

local function origins(game)
  local points = {}
  for _, step in ipairs(steps.legal(game)) do table.insert(points, track.point(game, game.mover, step.from)) end
  return points
end

local function destinations(game, from)
  local points, pips = {}, track.pips(game, game.mover, from)
  for _, step in ipairs(steps.legal(game)) do
    if step.from == pips then table.insert(points, track.point(game, game.mover, step.to)) end
  end
  return points
end

---Where either die would bear a checker off, it is the lower.
local function die_for(game, from, to)
  local start, finish = track.pips(game, game.mover, from), track.pips(game, game.mover, to)
  for _, step in ipairs(steps.legal(game)) do
    if step.from == start and step.to == finish then return step.die end
  end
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
