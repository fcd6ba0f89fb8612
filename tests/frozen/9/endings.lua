-- Uses each name that came with named endings, notation that is written, and records.
local progress = require "lib.progress"
require "lib.repetition"

define {
  name = "endings",
  seats = { "ann", "bob" },
  options = { size = "9x3" },
  board = { skip_i = true, regions = { ann = { home = "bottom 1" }, bob = { home = "top 1" } } },
  vars = { boards = {}, answers = 0 },
  goals = { line = 3, mover_wins_ties = true },
  sight = function(_, seat) return seat:cells("home") end,
  setup = function(game)
    game:put(game:cell("a1"), "ann", "peg")
    game:put(game:cell("j3"), "bob", "peg")
  end,
  standstill = function(game) game.vars.boards[game.occupancy] = game.position end,
  on = { answered = function(game) game.vars.answers = game.vars.answers + 1 end },
  spell = function(_, written) return written[1] == "go" and ">" .. written[3].name end,
  record = {
    read_position = function(game, text)
      for _, name in ipairs(csv(text, ",")) do game:put(game:cell(name), "ann", "pin") end
    end,
  },
}

piece { name = "peg", moves = { step("any") }, manoeuvres = { vault = leap(0, 2) }, attacks = "moves" }
piece { name = "pin" }
phase { name = "query" }

move {
  name = "go",
  args = { arg.cell("from"):mine(), arg.cell("to"):reached_from("from") },
  apply = function(game, from, to)
    local piece = from.piece
    if piece:manoeuvre_to(to) == "vault" then game:ask(game.mover.next, "query") end
    piece:move(to)
    piece.has_moved = false
  end,
}

move {
  name = "add",
  args = { arg.kind("kind"):mobile():except("pin"), arg.cell("cell"):empty() },
  apply = function(game, kind, cell)
    game:put(cell, game.mover, kind)
    progress.note(game)
  end,
}

move { name = "nod", phase = "query" }

ending {
  name = "crowded",
  hopeless = function(game) return game.round > 20 and "it is too late" end,
}
