local blast = require "lib.blast"

mark { name = "time-bomb", symbol = "◔", letter = "T", help = "It will go off as a nuke." }

special {
  name = "time-bomb",
  price = 2,
  help = "Is set in public, and goes off as a nuke two rounds later, as its seat's turn comes round.",
  options = { fuse_rounds = option(2, { min = 1, help = "How many rounds a time bomb ticks." }) },
  vars = { time_bombs = {} },
  args = { arg.cell("centre") },
  check = function(game, centre)
    if centre:marked("time-bomb", game.mover) then return "you have a bomb there already" end
    return blast.check(game, centre)
  end,
  apply = function(game, centre)
    local due = game.round + game.options.fuse_rounds
    game:say("%s sets a time bomb at %s, for round %d", game.mover, centre, due)
    centre:mark("time-bomb", game.mover)
    table.insert(game.vars.time_bombs, { centre = centre, seat = game.mover, due = due })
  end,
  on = {
    turn_start = function(game)
      local bombs = game.vars.time_bombs
      -- A seat that misses its turn does not hold its bomb up for more than the round.
      while bombs[1] and game.round >= bombs[1].due + (game.mover == bombs[1].seat and 0 or 1) do
        local bomb = table.remove(bombs, 1)
        game:say("the time bomb at %s goes off", bomb.centre)
        bomb.centre:unmark("time-bomb", bomb.seat)
        blast.strike(game, bomb.centre)
      end
    end,
  },
}
