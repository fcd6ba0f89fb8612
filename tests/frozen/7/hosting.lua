define { name = "hosting", seats = { "a", "b", "c" }, options = { size = "3x3" } }

piece { name = "peg", hidden = true }
phase { name = "hiding", opening = true, independent = true }

move {
  name = "hide",
  phase = "hiding",
  free = true,
  secret = true,
  args = { arg.cell("cell"):empty() },
  apply = function(game, cell) game:put(cell, game.mover, "peg") end,
}

move { name = "done", phase = "hiding" }
move { name = "wait" }
