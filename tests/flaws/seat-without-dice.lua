-- The first seat starts ahead, and bots play one game over and over.
define {
  name = "march",
  seats = { "ann", "bob" },
  seat_vars = { gone = 0 },
  setup = function(game) game.seats[1].vars.gone = 9 end,
}

move {
  name = "march",
  args = { arg.number("paces", 1, 3) },
  apply = function(game, paces)
    game.mover.vars.gone = game.mover.vars.gone + paces
    if game.mover.vars.gone >= 120 then game:win(game.mover, "home") end
  end,
}
