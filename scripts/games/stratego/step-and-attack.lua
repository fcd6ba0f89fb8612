-- The older way of fighting, under the two-squares rule.
require "lib.step-and-attack"

rule {
  name = "step-and-attack",
  help = "`move` goes to an empty cell only. `attack` makes such a move, then fights a neighbour; nobody advances.",
}

move { name = "move", amends = true, check = { "two-squares" } }
move { name = "attack", amends = true, check = { "can-attack", "two-squares" } }
