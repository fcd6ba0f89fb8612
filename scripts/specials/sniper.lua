special {
  name = "sniper",
  price = 3,
  picture = "specials/sniper.svg",
  help = "Destroys a rival's piece, whatever protects it.",
  harmless_to = { "dead-board" },
  uses = 2,
  cooldown = 2,
  args = { arg.cell("target"):enemy() },
  apply = function(game, target)
    game:say("%s shoots %s at %s", game.mover, target.piece, target)
    game:destroy(target)
  end,
}
