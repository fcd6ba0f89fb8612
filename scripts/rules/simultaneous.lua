local function perform_plans(game)
  -- `announce` tells `houserules check` that these secrets are given away on purpose.
  game:announce("the moves of round %d are made", game.round)
  for _, seat in ipairs(game.seats) do
    for _, written in ipairs(seat.vars.simultaneous_plans) do
      local reason = game:perform(seat, written)
      if reason then
        game:say("%s's move is lost", seat)
        game:tell(seat, "%s", reason)
      end
    end
    seat.vars.simultaneous_plans = {}
  end
end

rule {
  name = "simultaneous",
  help = "Ordinary moves are typed in secret, and made in seat order when the round ends.",
  rules = "A move that has become illegal is lost. Special moves, and moves that end no turn, are made at once.",
  -- A list, since a seat may have an extra turn in a round.
  seat_vars = { simultaneous_plans = private({}) },
  defer = function(game, written)
    if game.move.special or game.move.free then return false end
    table.insert(game.mover.vars.simultaneous_plans, written)
    return true
  end,
  on = { round_end = perform_plans },
}
