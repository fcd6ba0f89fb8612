-- Every other seat is asked about every special move, so being asked does not show who holds a veto.
special {
  name = "veto",
  price = 3,
  picture = "specials/veto.svg",
  help = "Cancels another seat's special move, out of turn. It can itself be vetoed.",
  harmless_to = { "dead-board" },
  answers = { "special" },
  apply = function(game)
    game:say("%s vetoes %s's %s", game.mover, game.pending.seat, game.pending.name)
    game:cancel()
  end,
}
