-- Every door has the same die behind it.
define {
  name = "doors",
  seats = { "ann", "bob" },
  seat_vars = { gold = 0 },
  on = {
    round_end = function(game)
      local ann, bob = table.unpack(game.seats)
      if game.round < 8 or ann.vars.gold == bob.vars.gold then return end
      game:win(ann.vars.gold > bob.vars.gold and ann or bob, "more gold")
    end,
  },
}

move {
  name = "open",
  args = { arg.number("door", 1, 3) },
  apply = function(game) game.mover.vars.gold = game.mover.vars.gold + game:roll(6) end,
}
