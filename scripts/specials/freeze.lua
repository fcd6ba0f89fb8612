special {
  name = "freeze",
  price = 2,
  picture = "specials/freeze.svg",
  help = "A rival misses a turn.",
  harmless_to = { "dead-board" },
  args = { arg.seat("rival"):rival() },
  apply = function(game, rival)
    game:say("%s freezes %s", game.mover, rival)
    game:skip(rival)
  end,
}
