-- For bots: keep each piece in its element, guard the headquarters, and race infantry and ships to the enemy's.
local army = require "lib.army"
local fight = require "fight"
local hunting = require "lib.hunting"
local odds = require "lib.odds"

-- A piece out of its element loses every fight.
local STRANDED = 2 * odds.POINT
-- What it is worth to have a runner on the goal. One that is `n` steps away is worth 1 / (2 + n) of that.
local RACE = 90 * odds.POINT

local function objective(seat, terrain)
  for _, cell in ipairs(seat:cells("objectives")) do
    if cell.terrain == terrain then return cell end
  end
end

local function steps_between(a, b)
  return math.abs(a.column - b.column) + math.abs(a.row - b.row)
end

---In the setup, ships go to sea and land forces ashore. Heavy guns and the best infantry guard the headquarters.
local function merit(game, kind, cell)
  local piece, home = odds.new(game):stand_in(kind.name, cell), objective(game.mover, "headquarters")
  if fight.is_out_of_element(piece) then return -10 end
  if piece:is("ship", "flying-boat") then return cell.terrain == "sea" and 1 or 0 end
  local is_guard = home and piece:is("heavy-gun", "corps", "army")
  return is_guard and -steps_between(cell, home) / 2 or 0
end

phase { name = "setup", amends = true, bot = army.placing(merit, "ship", "land-piece") }

local function evaluate(game, seat)
  local worth, goal, nearest = hunting.material(game, seat), objective(seat.next, "headquarters"), math.huge
  for _, piece in ipairs(goal and game:pieces(seat, "infantry") or {}) do
    worth, nearest = worth + 2 * odds.POINT, math.min(nearest, steps_between(piece.cell, goal))
  end
  return worth + RACE / (2 + nearest)
end

---The steps by water from each cell to a lake.
local function voyages_to(lake)
  local steps, queue = {}, { lake }
  for _, cell in ipairs(queue) do
    steps[cell] = steps[cell] or 0
    for _, beside in ipairs(cell:beside()) do
      if not steps[beside] and (beside.terrain == "sea" or beside.terrain == "river") then
        steps[beside], queue[#queue + 1] = steps[cell] + 1, beside
      end
    end
  end
  return steps
end

---What a step gains in a race, given the steps that are left from each cell.
local function progress(steps, from, to)
  return steps[from] and steps[to] and RACE / (2 + steps[to]) - RACE / (2 + steps[from]) or 0
end

local function promising(game)
  local attacks, steps, others = hunting.sort_moves(game)
  local moves = hunting.promising(game, attacks, steps, others, fight.judge(game))
  local rival, chances = game.mover.next, odds.new(game)
  local marches = game:distances({ objective(rival, "headquarters") }, game:pieces(rival))
  local voyages = game.lookahead and {} or voyages_to(objective(rival, "lake"))

  local function strain(piece, cell)
    return fight.is_out_of_element(chances:stand_in(piece.kind, cell)) and STRANDED or 0
  end

  -- While a bot looks ahead, `hunting` leaves most steps out. Those that are about to end a race are needed.
  for _, written in ipairs(steps) do
    local is_arriving = (marches[written[3]] or math.huge) <= 1
    if is_arriving and not written.score then moves[#moves + 1], written.score = written, 0 end
  end
  for _, written in ipairs(moves) do
    local from, to = written[2], written[3]
    local piece = from.piece
    local race = piece:is("infantry") and marches or piece:is("ship") and not piece.ashore and voyages or {}
    written.score = written.score + progress(race, from, to)
    if from.terrain ~= to.terrain then written.score = written.score + strain(piece, from) - strain(piece, to) end
  end
  return moves
end

part { evaluate = evaluate, promising = promising }
