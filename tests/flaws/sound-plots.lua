-- Seats claim plots of chance values, which pay more beside their own. The first claim is worth a toss.
define {
  name = "plots",
  seats = { "ann", "bob" },
  board = { size = "4x4" },
  vars = { worth = {}, turns_left = 14 },
  seat_vars = { points = 0 },
  setup = function(game)
    for _, cell in ipairs(game:cells()) do game.vars.worth[cell] = game:roll(4) end
    if game:roll(2) == 1 then game:skip(game.seats[1]) end
  end,
  on = {
    turn_end = function(game)
      local ann, bob = table.unpack(game.seats)
      game.vars.turns_left = game.vars.turns_left - 1
      if game.vars.turns_left > 0 then return end
      if ann.vars.points == bob.vars.points then return game:tie("equal points") end
      game:win(ann.vars.points > bob.vars.points and ann or bob, "more points")
    end,
  },
  evaluate = function(_, seat) return seat.vars.points / 10 end,
  status = function(game) return game.seats[1].vars.points .. " to " .. game.seats[2].vars.points end,
}

piece { name = "farm" }

move {
  name = "claim",
  main = true,
  args = { arg.cell("plot"):empty() },
  apply = function(game, plot)
    local points = game.vars.worth[plot] + game:roll(4)
    for _, other in ipairs(plot:beside()) do
      if other.piece and other.piece.owner == game.mover then points = points + 2 end
    end
    game.mover.vars.points = game.mover.vars.points + points
    game:put(plot, game.mover, "farm")
  end,
}
