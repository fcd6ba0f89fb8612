special {
  name = "turncoat",
  price = 3,
  picture = "specials/turncoat.svg",
  help = "Takes over a rival's piece on a cell that no rival protects.",
  args = { arg.cell("target"):enemy():unprotected() },
  apply = function(game, target)
    game:say("%s at %s goes over to %s", target.piece, target, game.mover)
    target.piece.owner = game.mover
  end,
}
