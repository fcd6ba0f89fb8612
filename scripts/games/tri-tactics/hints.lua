-- For bots: keep the army, and bring infantry to the enemy headquarters.
local hunting = require "lib.hunting"

local function enemy_headquarters(seat)
  for _, cell in ipairs(seat.next:cells("objectives")) do
    if cell.terrain == "headquarters" then return cell end
  end
end

local function steps_between(a, b)
  return math.abs(a.column - b.column) + math.abs(a.row - b.row)
end

part {
  evaluate = function(game, seat)
    local worth, goal, nearest = hunting.material(game, seat), enemy_headquarters(seat), game.rows + game.columns
    for _, piece in ipairs(goal and game:pieces(seat, "infantry") or {}) do
      worth, nearest = worth + 0.03, math.min(nearest, steps_between(piece.cell, goal))
    end
    return worth + 0.5 / (2 + nearest)
  end,

  promising = function(game)
    local attacks, steps, others = hunting.sort_moves(game)
    local moves, goal = {}, enemy_headquarters(game.mover)
    hunting.add_approaches(game, moves, steps, { goal }, function(piece, distance)
      return piece:is("infantry") and -distance or nil
    end)
    local hunt = hunting.promising(game, attacks, steps, others)
    return table.move(hunt, 1, #hunt, #moves + 1, moves)
  end,
}
