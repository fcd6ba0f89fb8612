-- What came with the screen for newcomers: help for kinds and cards, symbols for seats, and names that make way.
define {
  name = "teaching",
  seats = { "red", "blue" },
  board = { size = "4x4" },
  explain = function(_, kind) return "a " .. kind .. " is humble" end,
}

piece { name = "peg", symbol = { "X", "O" } }
pile { name = "box", each_seat = true, start = { "peg", "peg", "peg" }, help = { peg = "It goes on the board." } }

part { yields = true, options = { mood = "calm" }, on = { leave = function(game) game:tie("a peg was lost") end } }
part { yields = true, options = { taken = 1 }, setup = function() error("this part should be left out") end }
part { options = { taken = 2 } }
part { only_with = { "nuke" }, options = { alone = true } }

phase {
  name = "setup",
  opening = true,
  bot = function(game) return { game:moves("set")[1] or { "ready" } } end,
}

move {
  name = "set",
  phase = "setup",
  free = true,
  args = { arg.item("kind", "box"), arg.cell("cell"):empty() },
  apply = function(game, kind, cell) game:put(cell, game.mover, game.mover:pile("box"):take(kind)) end,
}

move {
  name = "unset",
  phase = "setup",
  free = true,
  yields = true,
  args = { arg.cell("cell"):mine() },
  apply = function(game, cell) game.mover:pile("box"):add(cell.piece) end,
}

move { name = "ready", phase = "setup" }
move { name = "wait", yields = true, check = function() return "this move should be left out" end }
move { name = "wait" }

local function weather(game, body) return ("the %s shines on %s"):format(body, game.mover) end
move { name = "sulk", check = function() return "not while %s", weather, "sun" end }

shortcut {
  name = "fill",
  phase = "setup",
  words = { "corner", "all" },
  bot = "all",
  expand = function(game, word) return word == "corner" and { { "set", "peg", game:cell("d4") } } or {} end,
  write = function(game) return game:count(game.mover) .. " pegs\n" end,
}
