-- The older way of fighting, under the two-squares rule.
require "lib.step-and-attack"

local function two_squares(game, from, to)
  return game:refuses("two-squares", from, to)
end

rule {
  name = "step-and-attack",
  help = "`move` goes to an empty cell only. `attack` makes such a move, then fights a neighbour; nobody advances.",
  forbid = { move = two_squares, attack = two_squares },
}
