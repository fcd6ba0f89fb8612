-- Random play falls into the pit. Any bot that looks one move ahead does not, and then it is all luck.
rule { name = "pit" }

move { name = "jump", apply = function(game) game:win(game.mover.next, "the pit") end }
