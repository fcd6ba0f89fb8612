rule {
  name = "pie",
  help = "After the first turn, the second player may change seats with the first.",
  rules = [[The second player may begin their first turn with `swap-seats`. They then have the first player's seat, with
    the move that was made, and the first player moves next. So it pays to open with a move that is only fair.]],
  needs = { seats = 2 },
  harmless_to = { "dead-board" },
  vars = { may_swap_seats = false },
  on = {
    turn_start = function(game) game.vars.may_swap_seats = game.mover.turns == 0 and game.mover.next.turns > 0 end,
  },
  after = {
    any = function(game)
      if game.vars.may_swap_seats and not game.move.secret then game.vars.may_swap_seats = false end
    end,
  },
  status = function(game) return game.vars.may_swap_seats and game.mover.title .. " may `swap-seats`" end,
}

move {
  name = "swap-seats",
  help = "Takes your rival's seat, in place of your first move.",
  aliases = { "swap", "pie" },
  free = true,
  idle = true,
  precheck = function(game)
    if not game.vars.may_swap_seats then return "seats are swapped only as the second player's first move" end
  end,
  apply = function(game)
    game:say("the players change seats, and it is still %s's turn", game.mover)
    game:change_seats(game.mover, game.mover.next)
  end,
}
