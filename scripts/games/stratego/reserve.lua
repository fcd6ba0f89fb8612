rule {
  name = "reserve",
  help = "What does not fit into the home stays in the pile `army`, and may enter later.",
}

move {
  name = "enter",
  help = "Puts a piece of the reserve, hidden, on an empty home cell.",
  args = { arg.item("kind", "army"):secret(), arg.cell("cell"):inside("home"):empty() },
  apply = function(game, kind, cell) game:put(cell, game.mover, game.mover:pile("army"):take(kind)) end,
}
