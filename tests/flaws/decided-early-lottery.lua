-- The first round is worth ten times any other, and no hint tells bots so.
define {
  name = "windfall",
  seats = { "ann", "bob" },
  seat_vars = { gold = 0 },
  on = {
    round_end = function(game)
      local ann, bob = table.unpack(game.seats)
      if game.round < 12 or ann.vars.gold == bob.vars.gold then return end
      game:win(ann.vars.gold > bob.vars.gold and ann or bob, "more gold")
    end,
  },
}

move {
  name = "dig",
  args = { arg.choice("how", { "safely", "boldly" }) },
  apply = function(game, how)
    local found = how == "safely" and 2 or game:roll(3)
    if game.round == 1 then found = 10 * game:roll(10) end
    game.mover.vars.gold = game.mover.vars.gold + found
  end,
}
