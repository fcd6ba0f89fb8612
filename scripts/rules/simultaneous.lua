local function perform(game, seat, plan)
  plan.is_made = true
  local reason = game:perform(seat, plan.written, plan.turns)
  if not reason then return end
  game:say("%s's move is lost", seat)
  game:tell(seat, "%s", reason)
end

---Makes the moves in seat order, each with the end of its turn. If one asks a question, all that follows waits.
local function perform_plans(game)
  for _, seat in ipairs(game.seats) do
    local plans = seat.vars.simultaneous_plans
    while plans[1] do
      game.vars.simultaneous_is_waiting = game.questions > 0 and not game.winners
      if game.vars.simultaneous_is_waiting then return end
      if plans[1].is_made then
        local plan = table.remove(plans, 1)
        if not game.winners then game:end_turn_of(seat, plan.turns) end
      else
        perform(game, seat, plans[1])
      end
    end
  end
end

rule {
  name = "simultaneous",
  help = "Ordinary moves are typed in secret, and made in seat order when the round ends.",
  rules = "A move that has become illegal is lost. Special moves, and moves that end no turn, are made at once.",
  harmless_to = { "dead-board" },
  vars = { simultaneous_is_waiting = false },
  -- A list, since a seat may have an extra turn in a round.
  seat_vars = { simultaneous_plans = private({}) },
  defer = function(game, written)
    if game.move.special or game.move.free then return false end
    table.insert(game.mover.vars.simultaneous_plans, { written = written, turns = game.turns })
    return "turn"
  end,
  on = {
    -- `announce` says that these secrets are given away on purpose.
    round_end = function(game)
      game:announce("the moves of round %d are made", game.round)
      perform_plans(game)
    end,
    answered = function(game)
      if not game.vars.simultaneous_is_waiting then return end
      game:announce("the round goes on")
      perform_plans(game)
    end,
  },
}
