define {
  name = "tic-tac-toe",
  help = "Three in a line win.",
  rules = "Each seat in turn places a stone. Three in a row, column or diagonal win, and a full board is a draw.",
  seats = { "x", "o" },
  options = { size = "3x3", line = option(3, { min = 1 }) },
  goals = { line = "line", line_of = "stone", draw_when_full = true },
}

piece { name = "stone", symbol = "●", letter = "#" }

move {
  name = "place",
  help = "Puts a stone on an empty cell.",
  main = true,
  args = { arg.cell("cell"):empty() },
  apply = function(game, cell) game:put(cell, game.mover, "stone") end,
}
