-- For seat-without-dice: a hint, so that a bot that learns nothing knows to hurry.
rule { name = "counting", evaluate = function(_, seat) return seat.vars.gone / 4 end }
