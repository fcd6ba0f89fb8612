define {
  name = "chess",
  help = "Checkmate your rival's king.",
  rules = [[{checkmate: You win when your rival can do nothing about an attack on its king.} In your turn you move one
    piece. Type it as `e2e4`, `Nf3`, `O-O` or `e8=Q`. {check: No move may leave your own king attacked.}]],
  seats = { "white", "black" },
  options = { size = "8x8" },
  board = { chequered = true, color = "#b58863", light_color = "#f0d9b5" },
}

require "pieces"
require "setup"
require "check"
require "moving"
require "endings"
require "notation"
require "pgn"
require "hints"
