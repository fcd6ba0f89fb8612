-- For bots: count the pieces and, when ahead, trade them and hem in what the rival has left.

-- In the units of `evaluate`, where 1 is a clear lead.
local MAN = 0.3
local KING_IN_MEN = 1.3
-- With so few pieces a seat that is behind is hunted.
local FEW_PIECES = 6

---How far a cell is from the double corners, in which a lone king is hard to trap.
local function exposure(game, cell)
  return math.min(cell:distance(game:cell(1, game.rows)), cell:distance(game:cell(game.columns, 1)), 3)
end

---What it is worth that the hunter's kings are near the hunted, who are exposed and have few steps.
local function hunt(game, hunter)
  local total, kings = 0, game:pieces(hunter, "king")
  for _, prey in ipairs(game:pieces(hunter.next)) do
    local cell = prey.cell
    total = total + 0.12 * (exposure(game, cell) - 3) - 0.03 * #prey:moves()
    for _, king in ipairs(kings) do total = total - 0.04 * math.max(king.cell:distance(cell), 2) / #kings end
  end
  return total
end

---While the rival has many pieces, a man does well to guard the back row or to hold the middle.
local function early_merit(game, cell, back_row)
  local column, row = cell.column, cell.row
  if row == back_row then return 0.15 end
  local is_central = column > 2 and column < game.columns - 1 and row > 2 and row < game.rows - 1
  return is_central and 0.07 or 0
end

---Later it makes for its crown.
local function late_merit(_, cell, back_row) return 0.03 * math.abs(cell.row - back_row) end

local function evaluate(game, seat)
  local own, theirs, back_row = game:count(seat), game:count(seat.next), seat.back_row
  local merit = theirs > FEW_PIECES and early_merit or late_merit
  local total = KING_IN_MEN * game:count(seat, "king")
  for _, man in ipairs(game:pieces(seat, "man")) do total = total + 1 + merit(game, man.cell, back_row) end
  if own > theirs and theirs <= FEW_PIECES then total = total + 0.7 + hunt(game, seat) end

  -- A lead counts for more, the fewer pieces there are, and for less as the draw comes nearer.
  local time_left = 1 - (game.turns - game.vars.quiet_since) / game.options.quiet
  return MAN * total * (1 + 8 / (own + theirs)) * (0.6 + 0.4 * time_left)
end

part { evaluate = evaluate, forced = function(game) return game:can_move(game.mover, "jump") end }
