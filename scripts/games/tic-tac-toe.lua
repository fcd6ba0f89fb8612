define {
  name = "tic-tac-toe",
  help = "Three in a line win.",
  rules = "Each seat in turn places a stone. Three in a row, column or diagonal win, and a full board is a draw.",
  seats = { "x", "o" },
  options = { size = "3x3", line = option(3, { min = 1 }) },
  simulations = 200000,

  ending = function(game)
    game:award_line(game.options.line, "stone")
    if game:is_full() then game:tie("the board is full") end
  end,
}

piece { name = "stone", symbol = "●", letter = "#" }

move {
  name = "place",
  help = "Puts a stone on an empty cell.",
  main = true,
  args = { arg.cell("cell"):empty() },
  apply = function(game, cell) game:put(cell, game.mover, "stone") end,
}
