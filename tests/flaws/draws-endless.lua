-- One king can always keep away from another.
define {
  name = "tag",
  seats = { "ann", "bob" },
  board = { size = "5x5" },
  goals = { survival = true },
  setup = function(game)
    game:put("a1", "ann", "king")
    game:put("e5", "bob", "king")
  end,
}

piece { name = "king", moves = { step("orthogonal"), step("diagonal") } }

move {
  name = "move",
  args = { arg.cell("from"):mine(), arg.cell("to"):reached_from("from") },
  apply = function(game, from, to)
    if to.piece then game:destroy(to) end
    from.piece:move(to)
  end,
}
