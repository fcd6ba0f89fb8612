-- Hexagons that wrap, hops, groups, a conditional argument, a notation
-- and the hooks `stuck`, `edit` and `forced`.
define {
  name = "boards",
  seats = { "red", "blue" },
  board = {
    size = "5x4", grid = "hex", wrap = "columns", chequered = false,
    regions = { low = "a1-e1", high = "a4-e4" },
  },
  goals = { connect = { "low", "high" } },
  vars = { edits = 0 },
  on = { edit = function(game) game.vars.edits = game.vars.edits + 1 end },
  setup = function(game)
    game:put("a1", "red", "frog")
    game:put("e1", "blue", "frog")
    game:put("c4", "blue", "frog")
  end,
  stuck = function(game) game:eliminate(game.mover, "stuck") end,
  forced = function(game) return game:can_move(game.mover, "leap") end,
  after = { special = function(game) game:say("a special move") end },
  notation = function(game, text)
    local rest = text:match("^!(.*)")
    local frog = game:pieces(game.mover)[1]
    if rest then return { "leap", frog.cell, frog.cell:hops(frog)[1] }, rest end
  end,
  status = function(game)
    if game.has_fog then return "foggy" end
    local cell = game:cell("a1")
    local facts = { game.turns, #game.directions, #cell:group(), #cell:liberties(), cell:has_liberty() and "yes" or "no" }
    return table.concat(facts, " ") .. (game:attacked(game.mover, "frog") and " attacked" or " safe")
  end,
}

piece {
  name = "frog",
  moves = { step("any"), hop("sideways"):over("enemy"), slide("forward"):range(2, 2):from("low"):unmoved() },
  attacks = { step("any") },
}

move {
  name = "walk",
  args = {
    arg.cell("from"):mine(),
    arg.cell("to"):reached_from("from"),
    arg.choice("cry", { "croak", "peep" }):when(arg.cell("to"):inside("high")),
  },
  apply = function(game, from, to, cry)
    from.piece:move(to)
    game:say("%s takes %d", cry or "silence", to:take_surrounded(game.mover))
  end,
}

move {
  name = "leap",
  args = { arg.cell("from"):mine():hopping(), arg.cell("to"):reached_from("from") },
  apply = function(_, from, to) from.piece:move(to) end,
}
