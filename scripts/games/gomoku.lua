local lines = require "lib.lines"

define {
  name = "gomoku",
  help = "Five in a line win.",
  rules = "Each seat in turn places a stone. Five or more in a row, column or diagonal win; a full board is a draw.",
  seats = { "black", "white" },
  options = { size = "15x15", line = option(5, { min = 1 }) },
  simulations = 20000,

  ending = function(game)
    game:award_line(game.options.line, "stone")
    if game:is_full() then game:tie("the board is full") end
  end,

  promising = function(game) return lines.promising(game, game.options.line, "stone", "place") end,
}

piece { name = "stone", symbol = "●", letter = "O" }

move {
  name = "place",
  help = "Puts a stone on an empty cell.",
  main = true,
  args = { arg.cell("cell"):empty() },
  apply = function(game, cell) game:put(cell, game.mover, "stone") end,
}
