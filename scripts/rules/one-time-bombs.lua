rule {
  name = "one-time-bombs",
  help = "A bomb that fells a piece falls with it.",
  needs = { verbs = { "detonate" }, reason = "it has no bombs" },
  wrap = {
    detonate = function(game, inner, cell)
      inner(cell)
      game:say("the bomb at %s is spent", cell)
      -- A bomb is a piece or, in Electronic Stratego, a mark.
      if cell.piece then game:destroy(cell) else cell:unmark("bomb") end
    end,
  },
}
