-- For bots: the duel of the kings, which decides most games.
local ranges = require "ranges"

local kings = {}

---What one of a king's hit points is worth. A soldier is worth a quarter of that.
kings.HP = 0.25
---What it is worth that a king can move.
kings.FREEDOM = 0.1

-- How far a general and a soldier can move and then strike in one turn, and how hard.
local REACH, DAMAGE = { general = 4, soldier = 3 }, { general = 2, soldier = 1 }
-- Besides their king, only two pieces can strike in a turn.
local MOST_SUPPORT = 3
-- A duel lasts some turns, so a piece counts, less and less, until it is so many steps beyond its reach.
local LATECOMERS = 5
-- What a king does at close range.
local BLOW = 3

---The enemies that could soon strike within `range` of a cell.
---@return Piece[]
function kings.enemies_near(game, seat, cell, range)
  local near, furthest = {}, range + REACH.general + LATECOMERS
  for _, enemy in ipairs(game:pieces(seat.next)) do
    if enemy.kind == "king" or cell:distance(enemy.cell) <= furthest then near[#near + 1] = enemy end
  end
  return near
end

---The damage that these enemies can hope to do to a cell in each turn. A hidden one is taken for a soldier.
---@param enemies Piece[]
---@param cell Cell
---@return number
function kings.threat(enemies, cell)
  local by_king, support = 0, 0
  for _, enemy in ipairs(enemies) do
    local kind, distance = ranges.role(enemy) or "soldier", cell:distance(enemy.cell)
    if kind == "king" then
      by_king = distance <= 10 and BLOW or distance <= 15 and 1 or 0
    elseif REACH[kind] then
      local lateness = math.max(distance - REACH[kind], 0) / LATECOMERS
      support = support + DAMAGE[kind] * math.max(1 - lateness, 0) ^ 2
    end
  end
  return by_king + math.min(support, MOST_SUPPORT)
end

---What a king gains by keeping away from the edges, where the storm comes.
---@return number
function kings.shelter(game, cell)
  local from_storm = math.min(cell.column, game.columns + 1 - cell.column) - game.vars.storms
  return 0.08 * math.min(from_storm, 4)
end

---Whether a king has no step to take, as at the start.
---@return boolean
function kings.is_boxed_in(king)
  for _, cell in ipairs(king.cell:area(1)) do
    if cell.empty and cell.row ~= king.owner.back_row then return false end
  end
  return true
end

---The hit points that would last a king as long in a plain duel as its own do against this threat.
---@return number
function kings.stamina(king, threat)
  return (king.hp or 0) * BLOW / math.max(threat, BLOW)
end

---The side that is to move strikes first, which is half a blow's lead. A turn that has begun is judged as if it ended
---now, so that no blow is counted twice.
---@return number
function kings.worth(game, king)
  local threat = kings.threat(kings.enemies_near(game, king.owner, king.cell, 0), king.cell)
  local has_begun = game.vars.moves_made + game.vars.attacks_made > 0
  local strikes_first = (has_begun and game.mover.next or game.mover) == king.owner
  local kept = kings.stamina(king, threat) - math.min(threat, BLOW) * (strikes_first and 0.5 or 1)
  local freedom = kings.is_boxed_in(king) and 0 or kings.FREEDOM
  return 2 + kings.HP * kept + freedom + kings.shelter(game, king.cell)
end

return kings
