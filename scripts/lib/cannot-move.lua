-- The ending `cannot-move`, for a game in which a seat that is stuck loses.
local specials = require "lib.specials"

ending {
  name = "cannot-move",
  help = "A seat that cannot move loses.",
  stuck = function(game)
    if not specials.can_play(game) then game:eliminate(game.mover, game.mover.title .. " cannot move") end
  end,
}
