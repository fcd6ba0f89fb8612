-- Pig, which needs both of its moves. A toss decides who begins.
define {
  name = "pig",
  seats = { "ann", "bob" },
  vars = { at_stake = 0 },
  seat_vars = { points = 0 },
  setup = function(game)
    if game:roll(2) == 1 then game:skip(game.seats[1]) end
  end,
}

move {
  name = "roll",
  free = true,
  apply = function(game)
    local die = game:roll(6)
    game.vars.at_stake = die == 1 and 0 or game.vars.at_stake + die
    if die == 1 then game:end_turn() end
  end,
}

move {
  name = "hold",
  apply = function(game)
    game.mover.vars.points = game.mover.vars.points + game.vars.at_stake
    game.vars.at_stake = 0
    if game.mover.vars.points >= 60 then game:win(game.mover, "sixty") end
  end,
}
