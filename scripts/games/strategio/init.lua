require "lib.credits"

local SEATS = { "black", "red", "blue", "green", "orange", "purple" }

define {
  name = "strategio",
  help = "Draw and scribble out pieces; the first line of four circles wins.",
  rules = [[
    {line: You win with a line of {line} of your circles, in a row, a column or a diagonal.} In your turn you draw one
    piece on an empty cell, destroy another seat's piece, or play a special move that you have bought.

    Squares, crosses and arrows protect the cells near them. {protection: If any other seat protects a cell, you can
    neither draw nor destroy there.} {destroy: A destroyed piece leaves a wreck, which stays for good.} {passes: The
    game is a draw when all seats pass in a row.}
  ]],
  options = {
    size = option("50x50", { help = "Columns by rows." }),
    line = option(4, { min = 1, help = "How many circles win." }),
    players = option(3, { min = 2, max = #SEATS, help = "How many seats play." }),
  },
  seats = function(options) return { table.unpack(SEATS, 1, options.players) } end,
  board = { color = "#fbfaf3", line_color = "#b5d0e8" },
  goals = { line = "line", line_of = "circle" },

  wrap = {
    destroy = function(game, _, cell)
      local piece = cell.piece
      if not cell.blocked and not (piece and piece.kind == "wreck") then game:put(cell, nil, "wreck") end
    end,
  },
}

part {
  yields = true,
  options = {
    first = option("black", { choices = { "lot", table.unpack(SEATS) }, help = "Who starts: a seat, or `lot`." }),
  },
  setup = function(game)
    local first = game.options.first
    if first == "black" then return end
    local seat = first == "lot" and game.seats[game:roll(#game.seats)] or game:seat(first)
    game:say("%s will move first", seat)
    game:hand_to(seat)
  end,
}

require "pieces"
require "moves"
require "passing"
require "hints"
