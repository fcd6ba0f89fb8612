special {
  name = "spyglass",
  price = 1,
  picture = "specials/spyglass.svg",
  help = "Shows you the special moves of one rival.",
  harmless_to = { "dead-board" },
  args = { arg.seat("rival"):rival() },
  apply = function(game, rival)
    local purchases = rival:pile("specials")
    purchases:reveal(game.mover)
    game:say("%s spies on %s", game.mover, rival)
    game:tell(game.mover, "%s holds %s", rival, purchases.empty and "nothing" or table.concat(purchases:items(), ", "))
  end,
}
