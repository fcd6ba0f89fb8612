-- For bots: count the pieces and, when ahead, trade them and hem in what the rival has left.

-- In the units of `evaluate`, where 1 is a clear lead.
local MAN = 0.3
local KING_IN_MEN = 1.4
-- With so few pieces a seat that is behind is hunted.
local FEW_PIECES = 6

local function off_centre(game, cell)
  return math.max(math.abs(cell.column - (game.columns + 1) / 2), math.abs(cell.row - (game.rows + 1) / 2))
end

---What it is worth that the hunter's kings are near the hunted, who have few steps and are far from the middle.
local function hunt(game, hunter)
  local total, kings = 0, game:pieces(hunter, "king")
  for _, prey in ipairs(game:pieces(hunter.next)) do
    local cell = prey.cell
    total = total - 0.04 * #prey:moves() + 0.02 * off_centre(game, cell)
    for _, king in ipairs(kings) do total = total - 0.03 * math.max(king.cell:distance(cell), 2) / #kings end
  end
  return total
end

local function evaluate(game, seat)
  local own, theirs, back_row = game:count(seat), game:count(seat.next), seat.back_row
  local total = KING_IN_MEN * game:count(seat, "king")
  for _, man in ipairs(game:pieces(seat, "man")) do
    -- A man that stays on the back row keeps the rival from being crowned, while the rival has many.
    local progress = math.abs(man.cell.row - back_row)
    total = total + 1 + (progress == 0 and theirs > FEW_PIECES and 0.15 or 0.025 * progress)
  end
  if own > theirs and theirs <= FEW_PIECES then total = total + 0.5 + hunt(game, seat) end

  -- A lead counts for more, the fewer pieces there are, and for less as the draw comes nearer.
  local time_left = 1 - (game.turns - game.vars.quiet_since) / game.options.quiet
  return MAN * total * (1 + 8 / (own + theirs)) * (0.6 + 0.4 * time_left)
end

part { evaluate = evaluate, forced = function(game) return game:can_move(game.mover, "jump") end }
