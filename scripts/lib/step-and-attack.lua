-- Moves go to empty cells only. An attack is such a move and then a fight with a neighbour, and nobody advances.
-- Kinds with the tag `peaceful` never attack.
require "lib.fights"
local odds = require "lib.odds"

odds.range = 2

local from, to = arg.cell("from"):mine(), arg.cell("to"):reached_from("from"):empty()

move {
  name = "move",
  replaces = true,
  help = "Moves a piece to an empty cell.",
  main = true,
  args = { from, to },
  apply = function(game, start, stop) game:travel(start.piece, stop) end,
}

check {
  name = "can-attack",
  help = "Some kinds never attack.",
  refuse = function(_, start) return start.piece:is("peaceful") and ("%s never attacks"):format(start.piece) end,
}

move {
  name = "attack",
  help = "Moves a piece, which then fights an enemy beside it.",
  main = true,
  args = { from, to, arg.cell("target"):beside("to"):enemy() },
  check = { "can-attack" },
  apply = function(game, start, stop, target)
    local attacker = start.piece
    attacker:rule_out("peaceful")
    if game:travel(attacker, stop) and attacker.cell and target.piece then game:fight(attacker, target.piece) end
  end,
}
