define { name = "small", seats = { "a", "b" }, board = { size = "2x1" }, goals = { draw_when_full = true } }
piece { name = "dot", symbol = "o" }
move { name = "dot", args = { arg.cell("at"):empty() }, apply = function(game, at) game:put(at, game.mover, "dot") end }
