-- A game with one of each sort of declaration, for later files to change.
define {
  name = "base",
  seats = { "a", "b" },
  options = { size = "4x4", level = 1 },
  vars = { count = 0 },
  board = { regions = { top = "a4-d4", bottom = "a1-d1" }, walls = { "d1-d2" } },
  goals = { line = 3, draw_when_full = true },
  setup = function(game) game:put(game:cell("a1"), "a", "stone") end,
}

require("lib.shop").close("play")

piece { name = "stone", symbol = "S", letter = "S", rank = 1, values = { hp = 1 }, moves = { step("orthogonal") } }
piece { name = "rock", symbol = "R", letter = "R", count = 1 }
mark { name = "flag", symbol = "f", letter = "f" }
terrain { name = "mud", symbol = "m", letter = "m" }
pile { name = "bag", start = { "apple" } }
phase { name = "query", help = "Reply." }
check { name = "shy", refuse = function(_, cell) return cell.name == "d4" and "too far" end }
verb { name = "boost", apply = function() return 1 end }
shortcut { name = "twice", words = { "now" }, expand = function() return { { "wait" }, { "wait" } } end }
ending { name = "tired", help = "Old help.", after = { sleep = function(game) game:tie("all sleep") end } }
rule { name = "house", help = "Old help.", harmless_to = { "tired" } }
special { name = "zap", args = { arg.cell("cell") }, apply = function(game, cell) game:destroy(cell) end }

move {
  name = "place",
  main = true,
  args = { arg.cell("cell"):empty() },
  check = { "shy" },
  apply = function(game, cell) game:put(cell, game.mover, "stone") end,
}

move {
  name = "walk",
  args = { arg.cell("from"):mine(), arg.cell("to"):reached_from("from") },
  apply = function(_, from, to) from.piece:move(to) end,
}

move { name = "wait" }
move { name = "sleep" }
move { name = "ask", apply = function(game) game:ask(game.mover.next, "query") end }
move { name = "reply", phase = "query" }
