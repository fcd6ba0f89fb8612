special {
  name = "double-move",
  price = 4,
  picture = "specials/double-move.svg",
  limit = 1,
  help = "Gives two ordinary turns in a row.",
  harmless_to = { "dead-board" },
  seat_vars = { doubled_until = 0 },
  apply = function(game)
    game:say("%s takes two turns in a row", game.mover)
    game.mover.vars.doubled_until = game.turn + 2
    game:again(2)
  end,
  forbid = {
    any = function(game)
      if game.phase ~= "play" or game.turn > game.mover.vars.doubled_until then return end
      if game.move.special then return "both turns of a double move must be ordinary ones" end
    end,
  },
}
