-- A turn begins with a draw, so a bot that skips a seat's move imagines what the rules never allow.
define {
  name = "two-cards",
  seats = { "a", "b", "c" },
  vars = { drawn = 0 },
  evaluate = function() return 0 end,
  on = { turn_start = function(game) game.vars.drawn = game.vars.drawn + 1 end },
}

move {
  name = "discard",
  args = { arg.number("card", 1, 2) },
  apply = function(game)
    assert(game.vars.drawn == 1, "a seat has drawn and not discarded")
    game.vars.drawn = 0
  end,
}
