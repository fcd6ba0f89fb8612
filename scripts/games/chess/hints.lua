-- For bots: what pieces are worth, where they stand well, and what is about to be taken.

-- In the units of `evaluate`, where 1 is a clear lead.
local PAWN = 0.25
local WORTH = { pawn = 1, knight = 3, bishop = 3.2, rook = 5, queen = 9, king = 0 }
local LOVE_OF_CENTRE = { pawn = 0.03, knight = 0.08, bishop = 0.06, rook = 0.01, queen = 0.02, king = 0 }
-- With so few pieces a seat is hunted: its king is driven to the edge, and the other king comes to help.
local FEW_PIECES = 4

local function worth(piece) return WORTH[piece.kind] or piece.mobile and 3 or 0 end

---On the usual board, from 0 in a corner to 6 in the middle.
local function centrality(cell, middle_column, middle_row)
  return 7 - math.abs(cell.column - middle_column) - math.abs(cell.row - middle_row)
end

local function middle(game) return (game.columns + 1) / 2, (game.rows + 1) / 2 end

---What a piece would lose on a cell, if the rival took it there and were then taken in turn where that is possible.
local function risk(piece, cell)
  local owner, cheapest, is_defended = piece.owner, nil, false
  for _, other in ipairs(cell:attackers()) do
    if other.owner ~= owner then
      cheapest = math.min(cheapest or math.huge, other.kind == "king" and math.huge or worth(other))
    elseif other ~= piece then
      is_defended = true
    end
  end
  return cheapest and math.max(0, worth(piece) - (is_defended and cheapest or 0)) or 0
end

local function hunt(game, seat)
  local own, hunted = game:pieces(seat, "king")[1], game:pieces(seat.next, "king")[1]
  if not (own and hunted) then return 0 end
  return 0.15 * (6 - centrality(hunted.cell, middle(game))) + 0.1 * (7 - own.cell:distance(hunted.cell))
end

local function evaluate(game, seat)
  local total, greatest_risk, rival, back_row = 0, 0, seat.next, seat.back_row
  local middle_column, middle_row = middle(game)
  for _, piece in ipairs(game:pieces(seat)) do
    local kind, cell = piece.kind, piece.cell
    total = total + worth(piece) + (LOVE_OF_CENTRE[kind] or 0) * centrality(cell, middle_column, middle_row)
    if kind == "pawn" then total = total + 0.012 * (cell.row - back_row) ^ 2 end
    local may_be_taken = seat ~= game.mover and cell:attacked_by(rival)
    if may_be_taken then greatest_risk = math.max(greatest_risk, risk(piece, cell)) end
  end
  if game:count(rival) <= FEW_PIECES and game:count(seat) > game:count(rival) then total = total + hunt(game, seat) end
  return PAWN * (total - 0.9 * greatest_risk)
end

part { evaluate = evaluate, forced = function(game) return game:attacked(game.mover, "king") end }
