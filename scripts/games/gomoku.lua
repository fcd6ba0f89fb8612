local lines, notation, stars = require "lib.lines", require "lib.notation", require "lib.stars"

define {
  name = "gomoku",
  help = "Five in a line win.",
  rules = "{line} or more of your stones in a straight line win. In your turn you place one. A full board is a draw.",
  seats = { "black", "white" },
  options = { size = "15x15", line = option(5, { min = 1, help = "How many in a line win." }) },
  board = { crossings = true, dots = stars.is_star, color = "#dfb766", picture = "boards/wood.svg" },
  goals = { line = "line", line_of = "stone", draw_when_full = true },
  notation = notation.cells("place"),

  promising = function(game) return lines.promising(game, game.options.line, "stone", "place") end,
}

piece { name = "stone", symbol = "●", letter = "O", picture = "discs/stone.svg", help = "A line of them wins." }

move {
  name = "place",
  help = "Puts a stone on an empty cell.",
  main = true,
  args = { arg.cell("cell"):empty() },
  apply = function(game, cell) game:put(cell, game.mover, "stone") end,
}
