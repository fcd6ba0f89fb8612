special {
  name = "reverser",
  price = 1,
  picture = "specials/reverser.svg",
  help = "Reverses the order of play.",
  harmless_to = { "dead-board" },
  apply = function(game)
    game:say("%s reverses the order of play", game.mover)
    game:reverse()
  end,
}
