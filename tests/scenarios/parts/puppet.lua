-- Makes moves for another seat.
special {
  name = "puppet",
  free = true,
  vars = { order = public(), heard = "", outcome = public() },
  args = { arg.seat("seat") },
  apply = function(game, seat)
    local mover = game.mover
    game.vars.outcome = game:perform(seat, game.vars.order) or "made"
    assert(game.mover == mover and game.move.name == "puppet")
  end,
  after = {
    any = function(game)
      local move = game.move
      game.vars.heard = ("%s%s:%s:%s:%s "):format(game.vars.heard, game.mover, move.seat, move.name, move.special)
    end,
  },
}
