-- For bots. They know what each piece is `worth`, and learn where it stands well. But their own games seldom show them
-- how to finish, so they are told: when ahead, trade pieces and hem in what the rival has left.

-- With so few pieces a seat that is behind is hunted.
local FEW_PIECES = 6
-- In the units of `evaluate`.
local MAN = 0.3

---How far a cell is from the double corners, in which a lone king is hard to trap.
local function exposure(game, cell)
  return math.min(cell:distance(game:cell(1, game.rows)), cell:distance(game:cell(game.columns, 1)), 3)
end

---In men: what it is worth that the hunter's kings are near the hunted, who are exposed and have few steps.
local function hunt(game, hunter)
  local total, kings = 0, game:pieces(hunter, "king")
  for _, prey in ipairs(game:pieces(hunter.next)) do
    local cell = prey.cell
    total = total + 0.12 * (exposure(game, cell) - 3) - 0.03 * #prey:moves()
    for _, king in ipairs(kings) do total = total - 0.04 * math.max(king.cell:distance(cell), 2) / #kings end
  end
  return total
end

local function evaluate(game, seat)
  local own, theirs = game:count(seat), game:count(seat.next)
  if own <= theirs or theirs > FEW_PIECES then return 0 end

  -- A lead counts for more, the fewer pieces there are, and for less as the draw comes nearer.
  local lead = 8 * (own - theirs) / (own + theirs)
  local time_left = 1 - (game.turns - game.vars.quiet_since) / game.options.quiet
  return MAN * (0.7 + lead * time_left + 2 * hunt(game, seat))
end

part { evaluate = evaluate, forced = function(game) return game:can_move(game.mover, "jump") end }
