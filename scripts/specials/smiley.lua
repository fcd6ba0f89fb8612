piece {
  name = "smiley", symbol = "☺", letter = "@", picture = "ink/smiley.svg",
  help = "It does nothing but stand in the way.",
}

special {
  name = "smiley",
  title = "Smiley Face",
  price = 1,
  picture = "specials/smiley.svg",
  help = "Draws a smiley on an empty cell, protected or not.",
  harmless_to = { "dead-board" },
  args = { arg.cell("cell"):empty() },
  apply = function(game, cell) game:put(cell, game.mover, "smiley") end,
}
