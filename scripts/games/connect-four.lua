local notation = require "lib.notation"

define {
  name = "connect-four",
  help = "Drop discs; four in a line win.",
  rules = "{line} of your discs in a row, column or diagonal win. In your turn you drop one. A full board is a draw.",
  seats = { "red", "yellow" },
  options = { size = "7x6", line = option(4, { min = 1, help = "How many in a line win." }) },
  board = { gravity = true, color = "#1d5bd0", line_color = "#1d5bd0", cell_picture = "boards/socket.svg" },
  goals = { line = "line", line_of = "disc", draw_when_full = true },
  notation = notation.columns("drop"),
}

piece {
  name = "disc", symbol = "●", letter = "O",
  picture = { red = "discs/counter.svg", yellow = "discs/yellow-counter.svg" },
  help = "A line of them wins.",
}

move {
  name = "drop",
  help = "Drops a disc onto the lowest empty cell of a column.",
  main = true,
  args = { arg.column("column") },
  apply = function(game, landing) game:put(landing, game.mover, "disc") end,
}
