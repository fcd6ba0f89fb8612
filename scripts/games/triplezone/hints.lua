-- For bots: win the duel of the kings, strike what is in range, and send runners to the zones.
local kings = require "kings"
local ranges = require "ranges"
local zones = require "zones"

local PIECE, HP, ZONE = 0.04, 0.02, 0.15
-- What one step towards a zone or the enemy king is worth.
local STEP = 0.01
-- An attack ends the turn's moves. So while some are left, its score is cut to this share, which puts it after them.
local TOO_SOON = 0.005
local KING_STEPS = { { 0, 4 }, { 4, 4 }, { 4, 0 }, { 4, -4 }, { 0, -4 }, { -4, -4 }, { -4, 0 }, { -4, 4 } }

---The piece that is nearest to a zone, of those that stand in none; and how many rows it has to go.
local function runner_for(game, pieces, zone)
  local row, runner, gap = game:cells(zone)[1].row, nil, game.rows
  for _, piece in ipairs(pieces) do
    local cell = piece.cell
    local rows = math.abs(cell.row - row)
    if rows < gap and piece.kind ~= "king" and cell.terrain ~= "zone" then runner, gap = piece, rows end
  end
  return runner, gap
end

local function evaluate(game, seat)
  local worth, pieces = 0, game:pieces(seat)
  for _, zone in ipairs(zones.NAMES) do
    local margin = zones.margin(game, seat, zone)
    local gap = margin > 0 and 0 or select(2, runner_for(game, pieces, zone))
    worth = worth + ZONE * math.max(-2, math.min(margin, 1)) / 2 - STEP * gap
  end
  for _, piece in ipairs(pieces) do
    worth = worth + (piece.kind == "king" and kings.worth(game, piece) or PIECE + HP * (piece.hp or 0))
  end
  return worth
end

---The cell that is at most so many steps from `from`, on the way to a column and row.
local function towards(game, from, column, row, steps)
  local function limited(offset) return math.max(-steps, math.min(offset, steps)) end
  return game:cell(from.column + limited(column - from.column), from.row + limited(row - from.row))
end

local function gain_of_hit(enemy, damage)
  if enemy.kind == "king" then return kings.HP * damage end
  local hp = enemy.hp or 1
  return damage >= hp and PIECE + HP * hp or HP * damage
end

local function add_attacks(game, moves, share)
  for _, written in ipairs(game:moves("attack")) do
    local from, to, claim = written[2], written[3], written[4]
    local role = ranges.role(from.piece)
    if not claim or claim == role then
      local enemy, damage = to.piece, ranges.damage(game, from, to, role)
      local jails_king = enemy.kind == "king" and enemy.hp and damage >= enemy.hp
      written.score = jails_king and kings.PRIZE or share * gain_of_hit(enemy, damage)
      moves[#moves + 1] = written
    end
  end
end

---The seat's soldiers that could leap, were its king on a cell.
local function escorts_of(pieces, cell)
  local escorts = {}
  for _, piece in ipairs(pieces) do
    local is_near = piece.cell:distance(cell) <= kings.ESCORT_RANGE
    if is_near and ranges.role(piece) == "soldier" then escorts[#escorts + 1] = piece end
  end
  return escorts
end

---The king goes where it strikes hardest, is struck least, and keeps its escort.
local function add_king_moves(game, moves, king, aim, prey)
  local from, enemies = king.cell, kings.force(game, king.owner.next, king.cell, 5)
  local friends = kings.force(game, king.owner, from, 0).followers
  local function merit(cell)
    local escorts = math.min(#escorts_of(friends, cell), 2)
    local damage = prey and ranges.damage(game, cell, prey, "king") or 0
    if prey and cell:distance(prey) <= kings.ESCORT_RANGE + 1 then damage = damage + escorts end
    return kings.HP * (damage + escorts + kings.stamina(king, cell, enemies, 0.5)) + kings.standing(game, cell)
  end
  local now = merit(from)
  local function add(to)
    if to and to.empty then moves[#moves + 1] = { "move", from, to, score = merit(to) - now } end
  end
  for steps = 1, aim and 5 or 0 do add(towards(game, from, aim.column, aim.row, steps)) end
  for _, offset in ipairs(KING_STEPS) do add(game:cell(from.column + offset[1], from.row + offset[2])) end
end

---The escorts that are furthest behind leap ahead of their king, or to where they can strike.
local function add_leaps(game, moves, idle, king, aim, prey)
  local escorts = escorts_of(idle, king.cell)
  table.sort(escorts, function(a, b) return a.cell:distance(aim) > b.cell:distance(aim) end)
  local ahead = towards(game, king.cell, aim.column, aim.row, kings.ESCORT_RANGE)
  for _, to in ipairs(escorts[1] and ahead and ahead:area(1) or {}) do
    if to.empty and to:distance(king.cell) <= kings.ESCORT_RANGE then
      local from = escorts[1].cell
      local damage = prey and to:distance(prey) == 1 and 1 or 0
      local headway = from:distance(aim) - to:distance(aim)
      moves[#moves + 1] = { "move", from, to, score = kings.HP * damage + STEP * headway }
    end
  end
end

---Pieces that are near the enemy king close in on it.
local function add_hunters(game, moves, pieces, prey)
  for _, piece in ipairs(pieces) do
    local from, kind = piece.cell, ranges.role(piece)
    local distance = from:distance(prey)
    if distance <= 7 and not ranges.damage(game, from, prey, kind) then
      for steps = 1, math.min(distance - 1, 4) do
        local to = towards(game, from, prey.column, prey.row, steps)
        local damage = distance - steps <= (kind == "general" and 2 or 1) and (piece.rank or 0) or 0
        moves[#moves + 1] = { "move", from, to, score = kings.HP * damage + STEP * steps / distance }
      end
    end
  end
end

local function add_runner(game, moves, pieces, zone)
  local runner, row = runner_for(game, pieces, zone), game:cells(zone)[1].row
  if not runner then return end
  for _, column in ipairs { game.columns // 2, runner.cell.column } do
    for steps = 1, 2 do
      local to = towards(game, runner.cell, column, row, steps)
      moves[#moves + 1] = { "move", runner.cell, to, score = to.row == row and ZONE / 2 or STEP * steps }
    end
  end
end

local function add_way_out(game, moves, king)
  for _, cell in ipairs(king.cell:area(1)) do
    for steps = 1, 2 do
      local to = towards(game, cell, cell.column, game.rows // 2, steps)
      moves[#moves + 1] = { "move", cell, to, score = kings.FREEDOM }
    end
  end
end

local function add_moves(game, moves)
  local seat, has_moved, idle = game.mover, game.vars.has_moved, {}
  local king, enemy_king = game:pieces(seat, "king")[1], game:pieces(seat.next, "king")[1]
  local prey = enemy_king and enemy_king.cell
  local aim = prey or game:cell(game.columns // 2, game.rows // 2)
  for _, piece in ipairs(game:pieces(seat)) do
    if piece ~= king and not has_moved[piece] then idle[#idle + 1] = piece end
  end
  if king and kings.is_boxed_in(king) then
    add_way_out(game, moves, king)
  elseif king and not has_moved[king] then
    add_king_moves(game, moves, king, aim, prey)
  end
  if king and aim then add_leaps(game, moves, idle, king, aim, prey) end
  if prey then add_hunters(game, moves, idle, prey) end
  for _, zone in ipairs(zones.NAMES) do
    if zones.margin(game, seat, zone) <= 0 then add_runner(game, moves, idle, zone) end
  end
end

local function promising(game)
  if game.phase ~= "play" then return {} end
  local moves, may_move = { { "end", score = 0 } }, game.vars.moves_made < 3 and game.vars.attacks_made == 0
  if may_move then add_moves(game, moves) end
  add_attacks(game, moves, may_move and TOO_SOON or 1)
  return moves
end

part { evaluate = evaluate, promising = promising }
