-- For bots: count the pieces, trade them when ahead, and send kings after what is left.

-- In the units of `evaluate`, where 1 is a clear lead.
local MAN = 0.5
local KING_IN_MEN = 1.4

---How far a cell is from the nearest of some pieces.
local function gap(cell, pieces)
  local least = 8
  for _, piece in ipairs(pieces) do least = math.min(least, cell:distance(piece.cell)) end
  return least
end

local function evaluate(game, seat)
  local own, rivals, back_row = game:pieces(seat), game:pieces(seat.next), seat.back_row
  local total, is_ahead = 0, #own > #rivals
  for _, piece in ipairs(own) do
    if piece.kind == "king" then
      total = total + KING_IN_MEN - (is_ahead and 0.02 * gap(piece.cell, rivals) or 0)
    else
      -- A man that stays on the back row keeps the rival from being crowned, while the rival has many.
      local progress = math.abs(piece.cell.row - back_row)
      total = total + 1 + (progress == 0 and #rivals > 5 and 0.1 or 0.02 * progress)
    end
  end
  -- A lead counts for more, the fewer pieces there are.
  return MAN * total * (1 + 4 / (#own + #rivals))
end

part { evaluate = evaluate, forced = function(game) return game:can_move(game.mover, "jump") end }
