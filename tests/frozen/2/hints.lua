-- Uses what the second release added for hints and checks.
define {
  name = "hints",
  seats = { "sun", "moon" },
  board = { size = "5x1" },
  setup = function(game)
    game:put(game:cell("a1"), game.seats[1], "hare")
    game:put(game:cell("d1"), game.seats[2], "hare")
    game:put(game:cell("e1"), game.seats[2], "snail")
  end,
  evaluate = function() return 0 end,
  likely = function(_, piece) return { hare = piece.cell.column } end,
  promising = function(game)
    local from = game:pieces(game.mover)[1].cell
    local far = { "hop", from, game:cell("c1"), score = game.lookahead and 0 or 1 }
    return { { "hop", from, game:cell("b1"), score = 0 }, far }
  end,
}

piece { name = "hare", count = 1, hidden = true }
piece { name = "snail", count = 1, hidden = true }

move {
  name = "hop",
  args = { arg.cell("from"):mine(), arg.cell("to"):empty():within({ hare = 2, snail = 1 }, "from") },
  check = function(_, from, to)
    if to.column < from.column then return "%s is %d behind", to, from.column - to.column end
  end,
  apply = function(_, from, to) from.piece:move(to) end,
}

move { name = "wait" }

part {
  describe = function(game, cell)
    return ("%d unseen; %s"):format(game:unseen(cell.owner).hare or 0, game:could_be(cell.piece).hare)
  end,
  status = function(game)
    return ("%d steps"):format(game:distances({ game:cell("e1") }, game:pieces(game.seats[2]))[game:cell("a1")] or 0)
  end,
}
