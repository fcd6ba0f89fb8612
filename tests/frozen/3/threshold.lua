define {
  name = "threshold",
  seats = { "ann", "bob" },
  board = { size = "2x2" },
  vars = { gain = 0 },
  special_threshold = 0.5,
  evaluate = function(game, seat) return seat.name == "ann" and game.vars.gain or 0 end,
  ending = function(game) if game.turn > 50 then game:tie("time is up") end end,
}

move { name = "wait" }
special { name = "curse", apply = function(game) game.vars.gain = game.vars.gain + 0.2 end }
special { name = "boon", apply = function(game) game.vars.gain = game.vars.gain + 2 end }
