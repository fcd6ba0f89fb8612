local hunting = require "lib.hunting"

define {
  name = "stratego",
  help = "Two hidden armies; take the flag.",
  rules = [[
    You win by taking the enemy flag, or when your rival has no legal move. In your turn you move one piece along a row
    or column: one step, or any distance with a scout. Moving onto an enemy starts a fight, {unmasks_survivor: which
    shows both pieces.} The lower rank falls, {break_tie: equal ranks both fall,} and a winning attacker takes the cell.

    Each seat first sets up its army in secret. {two-squares: A piece may not go back and forth between two cells for
    more turns in a row than the option `two_squares` allows.}
  ]],
  seats = { "red", "blue" },
  board = { color = "#a9c27a" },
  options = {
    two_squares = option(3, { min = 0, help = "In how many turns running a boundary may be crossed; 0 for any." }),
  },

  likely = hunting.likely,
}

require "lib.army"
require "pieces"
require "fight"
require "ending"

check {
  name = "two-squares",
  help = "A piece may not cross one boundary in too many turns running.",
  most_crossings = "two_squares",
}

move {
  name = "move",
  help = "Moves a piece, or attacks with it.",
  main = true,
  args = { arg.cell("from"):mine(), arg.cell("to"):reached_from("from") },
  check = { "two-squares" },
  apply = function(game, from, to) game:travel(from.piece, to) end,
}
