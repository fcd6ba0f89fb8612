-- For sound-plots: a move that gains less than any other.
rule { name = "unused" }

move { name = "beg", apply = function(game) game.mover.vars.points = game.mover.vars.points + 1 end }
