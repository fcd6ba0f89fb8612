-- For bots: strike what is in range, take the zones, and keep the king out of the storm.
local ranges = require "ranges"
local zones = require "zones"

local MOST_MOVERS = 7

local function advance(seat, cell)
  return math.abs(cell.row - seat.back_row)
end

-- The enemy king strikes hard within 5, and the others can close in and strike in one turn.
local function danger(game, king)
  local cell, threat = king.cell, 0
  for _, enemy in ipairs(game:pieces(king.owner.next)) do
    local distance = cell:distance(enemy.cell)
    if enemy.kind == "king" then
      threat = threat + (distance <= 5 and 0.3 or distance <= 10 and 0.15 or 0)
    elseif distance <= 4 then
      threat = threat + 0.05
    end
  end
  return threat * (12 - king.hp) / 2
end

local function evaluate(game, seat)
  local worth, lead, goal = 0, 0, 0
  for _, zone in ipairs(zones.NAMES) do
    local margin = zones.margin(game, seat, zone)
    worth = worth + 0.15 * math.min(math.max(margin, -3), 1) + (margin > 1 and 0.03 or 0)
    goal = math.max(goal, advance(seat, game:cells(zone)[1]))
  end
  for _, piece in ipairs(game:pieces(seat)) do
    local progress = goal - math.abs(goal - advance(seat, piece.cell))
    worth, lead = worth + 0.04 + 0.02 * (piece.hp or 0) + 0.0015 * progress ^ 1.5, math.max(lead, progress)
  end
  for _, king in ipairs(game:pieces(seat, "king")) do
    local from_storm = math.min(king.cell.column, game.columns + 1 - king.cell.column) - game.vars.storms
    worth = worth + 1 + 0.1 * king.hp + 0.08 * math.min(from_storm, 4) - danger(game, king)
  end
  return worth + 0.01 * lead
end

local function add_attacks(game, moves, pieces)
  local enemies = game:pieces(game.mover.next)
  for _, piece in ipairs(pieces) do
    local from, kind, found = piece.cell, piece.kind, 0
    for _, enemy in ipairs(game.vars.has_attacked[piece] and {} or enemies) do
      if found < 3 and from:distance(enemy.cell) <= 5 and ranges.damage(game, from, enemy.cell, kind) then
        moves[#moves + 1], found = { "attack", from, enemy.cell }, found + 1
      end
    end
  end
end

local function add_advances(game, moves, piece)
  local from, seat = piece.cell, piece.owner
  local ahead, inward = seat.forward == "n" and 1 or -1, from.column <= game.columns // 2 and 1 or -1
  local is_king = piece.kind == "king"
  for _, rows in ipairs(is_king and { 4, 2, 0, -2, -5 } or { 2, 1 }) do
    local to = game:cell(from.column + inward * (is_king and 2 or game:roll(2) - 1), from.row + ahead * rows)
    if to then moves[#moves + 1] = { "move", from, to } end
  end
end

local function promising(game)
  local seat, moves = game.mover, {}
  if game.phase ~= "play" then return moves end
  local pieces, eagerness = game:pieces(seat), {}
  for _, piece in ipairs(pieces) do
    eagerness[piece] = advance(seat, piece.cell) + 4 * (piece.rank or 0) + math.random()
  end
  table.sort(pieces, function(a, b) return eagerness[a] > eagerness[b] end)
  if game.vars.moves_made < 3 and game.vars.attacks_made == 0 then
    for index = 1, math.min(#pieces, MOST_MOVERS) do add_advances(game, moves, pieces[index]) end
  end
  add_attacks(game, moves, table.move(pieces, 1, MOST_MOVERS + 3, 1, {}))
  moves[#moves + 1] = { "end" }
  return moves
end

part { evaluate = evaluate, promising = promising }
