special {
  name = "teleport",
  price = 3,
  picture = "specials/teleport.svg",
  help = "Moves one of your pieces to any empty cell.",
  args = { arg.cell("from"):mine(), arg.cell("to"):empty() },
  check = function(_, from, to)
    if not from.piece:fits(to) then return "%s has no room at %s", from.piece, to end
  end,
  apply = function(game, from, to)
    game:say("%s teleports from %s to %s", from.piece, from, to)
    from.piece:move(to)
  end,
}
