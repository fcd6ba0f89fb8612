-- For bots: the duel of the kings, which decides most games. A king with an escort beats one that is alone, since its
-- soldiers leap along with it, and two of them can strike beside it in each turn.
local ranges = require "ranges"

local kings = {}

---What it is worth that a king is not in jail.
kings.PRIZE = 2
---What one of a king's hit points is worth. A soldier is worth a quarter of that.
kings.HP = 0.25
---What it is worth that a king can move.
kings.FREEDOM = 0.1
---How far from its king a soldier may be, and may leap to.
kings.ESCORT_RANGE = 3

-- How far a general and a soldier can move and then strike in one turn, and how hard.
local REACH, DAMAGE = { general = 4, soldier = 3 }, { general = 2, soldier = 1 }
-- A duel lasts some turns, so a piece counts, less and less, until it is so many steps beyond its reach.
local LATECOMERS = 5
-- The damage that an escort is expected to add, wherever the duel may be.
local BY_ESCORT = 0.8
-- What a king does at close range.
local BLOW = 3

---A side's king, if it is to be seen, and those of its other pieces that could soon strike near a cell.
---@alias Force { king: Piece?, followers: Piece[] }

---@param range integer # how far from the cell the blow may fall
---@return Force
function kings.force(game, seat, cell, range)
  local king, followers, furthest = game:pieces(seat, "king")[1], {}, range + REACH.general + LATECOMERS
  local post = king and king.cell
  for _, piece in ipairs(game:pieces(seat)) do
    local at = piece.cell
    local is_near = at:distance(cell) <= furthest or post and at:distance(post) <= kings.ESCORT_RANGE
    if is_near and piece ~= king then followers[#followers + 1] = piece end
  end
  return { king = king, followers = followers }
end

---The damage that a follower can hope to do to a cell. A hidden one is taken for a soldier.
local function help_of(follower, king, cell)
  local role, at = ranges.role(follower) or "soldier", follower.cell
  if not REACH[role] then return 0 end
  local lateness = math.max(at:distance(cell) - REACH[role], 0) / LATECOMERS
  local is_escort = role == "soldier" and king and at:distance(king.cell) <= kings.ESCORT_RANGE
  return math.max(DAMAGE[role] * math.max(1 - lateness, 0) ^ 2, is_escort and BY_ESCORT or 0)
end

---Besides their king, only two pieces can strike in a turn.
---@param force Force
local function support(force, cell)
  local best, second = 0, 0
  for _, follower in ipairs(force.followers) do
    local help = help_of(follower, force.king, cell)
    best, second = math.max(best, help), math.max(second, math.min(best, help))
  end
  return best + second
end

---The hit points that would last a king as long in a plain duel as its own would on a cell, against this force.
---@param force Force
---@param exposure number # how much of the force's next blow counts
---@return number
function kings.stamina(king, cell, force, exposure)
  local distance, help = force.king and cell:distance(force.king.cell) or math.huge, support(force, cell)
  local next_blow = distance <= 10 and BLOW + help or distance <= 15 and 1 or 0
  return ((king.hp or 0) - exposure * next_blow) * BLOW / (BLOW + help)
end

---What a king gains by keeping away from the edges, where the storm comes, and by having all the zones in range.
---@return number
function kings.standing(game, cell)
  local from_storm = math.min(cell.column, game.columns + 1 - cell.column) - game.vars.storms
  return 0.08 * math.min(from_storm, 4) - 0.02 * math.abs(cell.row - game.rows // 2)
end

---Whether a king has no step to take, as at the start.
---@return boolean
function kings.is_boxed_in(king)
  for _, cell in ipairs(king.cell:area(1)) do
    if cell.empty and cell.row ~= king.owner.back_row then return false end
  end
  return true
end

---The side that is to move strikes first, which is half a blow's lead. A turn that has begun is judged as if it ended
---now, so that no blow is counted twice.
---@return number
function kings.worth(game, king)
  local has_begun = game.vars.moves_made + game.vars.attacks_made > 0
  local strikes_first = (has_begun and game.mover.next or game.mover) == king.owner
  local enemies = kings.force(game, king.owner.next, king.cell, 0)
  local stamina = kings.stamina(king, king.cell, enemies, strikes_first and 0.5 or 1)
  local freedom = kings.is_boxed_in(king) and 0 or kings.FREEDOM
  return kings.PRIZE + kings.HP * stamina + freedom + kings.standing(game, king.cell)
end

return kings
