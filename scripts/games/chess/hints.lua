-- For bots. They know what each piece is `worth`, and learn the rest. But their own games seldom show them how to
-- corner a lone king, so they are told that.

-- With so few pieces a seat is hunted: its king is driven to the edge, and the other king comes to help.
local FEW_PIECES = 4
-- In the units of `evaluate`, for each step.
local TO_THE_EDGE, TO_THE_PREY = 0.05, 0.03

local function steps_from_middle(game, cell)
  return math.abs(cell.column - (game.columns + 1) / 2) + math.abs(cell.row - (game.rows + 1) / 2)
end

local function evaluate(game, seat)
  local theirs = game:count(seat.next)
  if theirs > FEW_PIECES or theirs >= game:count(seat) then return 0 end
  local hunter, prey = game:pieces(seat, "king")[1], game:pieces(seat.next, "king")[1]
  if not (hunter and prey) then return 0 end
  local nearness = game.columns - hunter.cell:distance(prey.cell)
  return TO_THE_EDGE * steps_from_middle(game, prey.cell) + TO_THE_PREY * nearness
end

part { evaluate = evaluate, forced = function(game) return game:attacked(game.mover, "king") end }
