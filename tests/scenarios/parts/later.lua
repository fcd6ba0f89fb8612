-- Every move, special or not, is made as its seat's next turn begins.
rule {
  name = "later",
  seat_vars = { planned = private() },
  defer = function(game, written)
    game.mover.vars.planned = written
    return true
  end,
  on = {
    turn_start = function(game)
      local written = game.mover.vars.planned
      game.mover.vars.planned = nil
      game:announce("%s's plan is due", game.mover)
      if written then game:perform(game.mover, written) end
    end,
  },
}
