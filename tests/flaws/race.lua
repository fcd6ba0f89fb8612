-- A race in which both seats have as many turns. The second has `lag` further to go, less its `start`.
define {
  name = "race",
  seats = { "hare", "tortoise" },
  options = { lag = 7, start = 0 },
  seat_vars = { gone = 0 },
  setup = function(game) game.seats[2].vars.gone = game.options.start - game.options.lag end,
  on = {
    round_end = function(game)
      local hare, tortoise = table.unpack(game.seats)
      if math.max(hare.vars.gone, tortoise.vars.gone) < 20 then return end
      if hare.vars.gone == tortoise.vars.gone then return game:tie("a dead heat") end
      game:win(hare.vars.gone > tortoise.vars.gone and hare or tortoise, "further on")
    end,
  },
}

move { name = "run", apply = function(game) game.mover.vars.gone = game.mover.vars.gone + game:roll(6) end }
