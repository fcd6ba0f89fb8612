-- For sound-plots: a move that needs no thought pays as well as the best plot.
rule { name = "simple-strategy" }

move { name = "trade", apply = function(game) game.mover.vars.points = game.mover.vars.points + 6 + game:roll(6) end }
