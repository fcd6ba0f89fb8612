-- How far a piece moves and strikes when it acts as a given kind, which in the expert game may be a bluff.
local ranges = {}

local BONUS_RANGE = 3
local MOVES = { soldier = 1, general = 2, king = 5 }

---The furthest that each kind ever strikes.
ranges.ATTACKS = { soldier = 2, general = 2, king = 10 }

---@class Game
---@field closed_to fun(game: Game, cell: Cell, seat: Seat): Reason

verb {
  name = "closed_to",
  help = "(cell, seat) gives the reason why the seat's pieces cannot stand there, if there is one.",
  apply = function(_, cell, seat)
    if cell.blocked then return "is in the storm" end
    if cell.row == seat.back_row then return "is your own border" end
  end,
}

---The kind that a piece acts as: its own, or the one that it is `like`.
function ranges.role(piece)
  local kind = piece.kind
  if not kind or MOVES[kind] then return kind end
  for role in pairs(MOVES) do
    if piece:is(role) then return role end
  end
end

-- Whether the seat's real king or general is near the piece, other than the piece itself; if given, near `also` too.
local function leader_near(game, piece, kind, also)
  local leaders = game:pieces(piece.owner, kind)
  for index = 1, #leaders do
    local post = leaders[index].cell
    if (not also or post:distance(also) <= BONUS_RANGE) and post:distance(piece.cell) <= BONUS_RANGE then
      if leaders[index] ~= piece then return true end
    end
  end
  return false
end

local function is_led_by_general(game, piece)
  return leader_near(game, piece, "general") and not leader_near(game, piece, "king")
end

---Most of the moves that are tried go too far, so that is looked at first.
---@return Reason, any?, any?, any?, any?
function ranges.refuse_move(game, from, to, claim)
  local piece, distance = from.piece, from:distance(to)
  local kind = claim or ranges.role(piece)
  local range = MOVES[kind]
  if not range then return "%s never moves", piece end
  local is_leap = distance > 1 and kind == "soldier" and leader_near(game, piece, "king", to)
  if kind == "soldier" and distance == 2 and is_led_by_general(game, piece) then range = 2 end
  if distance > range and not is_leap then
    return "a %s at %s cannot go as far as %s, since its range is %d", kind, from, to, range
  end

  local seat = piece.owner
  local closed = game:closed_to(to, seat)
  if closed then return "%s %s", to, closed end
  if distance == 1 or is_leap then return nil end
  if not from:has_path(to, range, function(cell) return cell.owner ~= seat and not game:closed_to(cell, seat) end) then
    return "no path of %d steps leads to %s without crossing your own pieces or a closed cell", range, to
  end
end

---The damage that an attack does; nil if it is out of range.
---@return integer?
function ranges.damage(game, from, to, kind)
  local distance = from:distance(to)
  if kind == "king" then return distance <= 5 and 3 or distance <= 10 and 1 or nil end
  if kind == "general" then return distance <= 2 and 2 or nil end
  if kind == "soldier" and (distance == 1 or distance == 2 and is_led_by_general(game, from.piece)) then return 1 end
end

return ranges
