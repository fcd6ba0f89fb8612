require "lib.credits"

local SEATS = { "black", "red", "blue", "green", "orange", "purple" }

define {
  name = "strategio",
  help = "Draw and scribble out pieces; the first line of four circles wins.",
  rules = [[
    In a turn a seat draws one piece on an empty cell, destroys another seat's piece, or plays a special move that it
    bought. A line of four circles (the option `line`) in a row, column or diagonal wins.

    Squares, crosses and arrows protect cells. A cell that any other seat protects is closed: nothing is drawn or
    destroyed there. What is destroyed leaves a wreck for good. When every seat has passed in a row, it is a draw.
  ]],
  options = {
    size = option("50x50", { help = "Columns by rows." }),
    line = option(4, { min = 1, help = "How many circles win." }),
    players = option(3, { min = 2, max = #SEATS, help = "How many seats play." }),
  },
  seats = function(options) return { table.unpack(SEATS, 1, options.players) } end,
  goals = { line = "line", line_of = "circle" },

  wrap = {
    destroy = function(game, _, cell)
      local piece = cell.piece
      if not cell.blocked and not (piece and piece.kind == "wreck") then game:put(cell, nil, "wreck") end
    end,
  },
}

require "pieces"
require "moves"
require "passing"
require "hints"
