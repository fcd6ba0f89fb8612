-- Every other seat is asked about every nuke, so being asked does not show who holds a shield.
special {
  name = "shield",
  price = 2,
  picture = "specials/shield.svg",
  help = "Cancels another seat's nuke or cheap nuke, out of turn.",
  harmless_to = { "dead-board" },
  answers = { "nuke", "cheap-nuke" },
  apply = function(game)
    game:say("%s's shield stops %s's %s", game.mover, game.pending.seat, game.pending.name)
    game:cancel()
  end,
}
