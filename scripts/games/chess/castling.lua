-- Castling, and the right to it.
local repetition = require "lib.repetition"

local castling = {}

---@class Game
---@field castling_cells fun(game: Game, king: Piece, rook: Piece): Cell, Cell
---@field castle fun(game: Game, king: Piece, rook: Piece)

local function is_unmoved(piece, seat, kind, region)
  return piece and not piece.has_moved and piece.owner == seat and piece:is(kind) and piece.cell:inside(region, seat)
end

---The seat's king, if it may still castle.
function castling.king(game, seat)
  for _, king in ipairs(game:pieces(seat, "king")) do
    if is_unmoved(king, seat, "king", "throne") then return king end
  end
end

---Whether this is a rook that the seat may still castle with.
function castling.has_right(game, seat, rook)
  return is_unmoved(rook, seat, "rook", "corners") and castling.king(game, seat) ~= nil
end

---The rooks that the seat may still castle with, from west to east.
function castling.rooks(game, seat)
  local rooks = {}
  for _, rook in ipairs(game:pieces(seat, "rook")) do
    if castling.has_right(game, seat, rook) then rooks[#rooks + 1] = rook end
  end
  return rooks
end

---Call it before a piece makes its first move. A position is another one once a right to castle is lost.
function castling.note_first_move(game, piece)
  local seat = piece.owner
  local is_rights_king = piece:is("king") and piece == castling.king(game, seat) and castling.rooks(game, seat)[1]
  if is_rights_king or castling.has_right(game, seat, piece) then repetition.forget(game) end
end

---The piece that a king's move to this cell would castle with.
function castling.partner(king, to)
  return to.piece or king.cell:first_piece(to.column > king.cell.column and "e" or "w")
end

---The cells from one to another in the same row, with both.
local function stretch(game, from, to)
  local cells = {}
  for column = from.column, to.column, from.column < to.column and 1 or -1 do
    cells[#cells + 1] = game:cell(column, from.row)
  end
  return cells
end

verb {
  name = "castling_cells",
  help = "(king, rook) gives the cells on which the two end when they castle.",
  apply = function(_, king, rook)
    local side = rook.cell.column > king.cell.column and "e" or "w"
    local crossed = king.cell:step(side)
    return crossed:step(side), crossed
  end,
}

verb {
  name = "castle",
  help = "(king, rook) moves the two to their cells.",
  apply = function(game, king, rook)
    local king_to, rook_to = game:castling_cells(king, rook)
    if king_to == rook.cell then king:swap(rook) else king:move(king_to) end
    rook:move(rook_to)
    king.has_moved = true
    rook.has_moved = true
  end,
}

check {
  name = "safe-castling",
  help = "A king may not castle out of check, nor pass over a cell that is attacked.",
  refuse = function(game, from, to)
    if game:in_check(game.mover) then return "a king that is attacked cannot castle" end
    for _, cell in ipairs(stretch(game, from, to)) do
      local is_passed = cell ~= from and cell ~= to
      if is_passed and game:in_check(game.mover, cell) then
        return "the king would pass over %s, which is attacked", cell
      end
    end
  end,
}

function castling.objection(game, king, to)
  local rook = castling.partner(king, to)
  if not castling.has_right(game, game.mover, rook) then
    return "castling needs a rook that has not moved, with nothing between it and the king"
  end
  local king_to, rook_to = game:castling_cells(king, rook)
  for _, way in ipairs { stretch(game, king.cell, king_to), stretch(game, rook.cell, rook_to) } do
    for _, cell in ipairs(way) do
      if not cell.empty and cell ~= king.cell and cell ~= rook.cell then return "castling needs %s empty", cell end
    end
  end
  local danger = game:refuses("safe-castling", king.cell, king_to)
  return danger and danger .. " (safe-castling)"
end

part {
  on = {
    leave = function(game, piece, seat)
      if not piece.has_moved and piece:is("rook") and castling.king(game, seat) then repetition.forget(game) end
    end,
  },
}

return castling
