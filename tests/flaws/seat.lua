-- For sound-plots: one seat starts ahead.
rule { name = "seat", setup = function(game) game.seats[2].vars.points = 4 end }
