rule {
  name = "pop-out",
  help = "In Connect Four, you may take a disc of yours out of the bottom row, in place of dropping one.",
  rules = "If that makes a line for both seats, you win.",
  needs = { games = { "connect-four" } },
  board = { regions = { bottom = function(_, row) return row == 1 end } },
  goals = { draw_when_full = false, mover_wins_ties = true },
}

require "lib.repetition"

move {
  name = "pop",
  help = "Takes a disc of yours out of the bottom row, and those above it fall.",
  args = { arg.cell("cell"):mine():inside("bottom") },
  apply = function(_, cell) cell.piece:remove() end,
}

ending { name = "full-board", help = "When the board is full, the seat to move may claim a draw." }

move {
  name = "claim-draw",
  help = "Ends the game in a draw, when the board is full.",
  precheck = function(game)
    if not game:ends_by("full-board") then return "a full board is no draw in this game" end
    if not game:is_full() then return "the board is not full" end
  end,
  apply = function(game) game:tie("the board is full") end,
}
