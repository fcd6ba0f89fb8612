define {
  name = "tic-tac-toe",
  help = "Three in a line win.",
  rules = "{line} of your stones in a row, column or diagonal win. In your turn you place one. A full board is a draw.",
  seats = { "x", "o" },
  options = { size = "3x3", line = option(3, { min = 1, help = "How many in a line win." }) },
  board = { color = "#fbfaf3", line_color = "#555555" },
  goals = { line = "line", line_of = "stone", draw_when_full = true },
}

piece {
  name = "stone", symbol = { "X", "O" }, picture = { x = "ink/cross.svg", o = "ink/circle.svg" },
  help = "A line of them wins.",
}

move {
  name = "place",
  help = "Puts a stone on an empty cell.",
  main = true,
  args = { arg.cell("cell"):empty() },
  apply = function(game, cell) game:put(cell, game.mover, "stone") end,
}
