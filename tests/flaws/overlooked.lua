-- For sound-plots: a good move that pays only at the end, which is too far off for a bot that learns nothing.
rule {
  name = "overlooked",
  seat_vars = { has_sown = false },
  after = {
    claim = function(game)
      if game.vars.turns_left > 1 then return end
      for _, seat in ipairs(game.seats) do
        if seat.vars.has_sown then seat.vars.points = seat.vars.points + 20 end
      end
    end,
  },
}

move {
  name = "sow",
  precheck = function(game)
    if game.vars.turns_left < 11 then return "it is too late to sow" end
  end,
  apply = function(game) game.mover.vars.has_sown = true end,
}
