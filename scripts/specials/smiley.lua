piece { name = "smiley", symbol = "☺", letter = "@", help = "It does nothing but stand in the way." }

special {
  name = "smiley",
  title = "Smiley Face",
  price = 1,
  help = "Draws a smiley on an empty cell, protected or not.",
  harmless_to = { "dead-board" },
  args = { arg.cell("cell"):empty() },
  apply = function(game, cell) game:put(cell, game.mover, "smiley") end,
}
