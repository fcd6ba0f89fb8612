local blast = require "lib.blast"

mark {
  name = "time-bomb", symbol = "◔", letter = "T", picture = "marks/time-bomb.svg",
  help = "It will go off as a nuke.",
}

special {
  name = "time-bomb",
  price = 2,
  picture = "specials/time-bomb.svg",
  help = "Is set in public, and goes off as a nuke two rounds later, as its seat's turn comes round.",
  harmless_to = { "dead-board" },
  options = { fuse_rounds = option(2, { min = 1, help = "How many rounds a time bomb ticks." }) },
  vars = { time_bombs = {} },
  args = { arg.cell("centre") },
  area = blast.area,
  check = function(game, centre)
    if centre:marked("time-bomb", game.mover) then return "you have a bomb there already" end
    return blast.check(game, centre)
  end,
  apply = function(game, centre)
    local due = game.round + game.options.fuse_rounds
    centre:mark("time-bomb", game.mover)
    game:say("%s sets a time bomb at %s, for round %d", game.mover, centre, due)
    table.insert(game.vars.time_bombs, { centre = centre, seat = game.mover, due = due })
  end,
  highlight = function(game)
    local threats = {}
    for _, centre in ipairs(game:marked("time-bomb")) do
      table.insert(threats, { cells = blast.area(game, centre), color = "orange", label = "a time bomb's blast" })
    end
    return threats
  end,
  on = {
    turn_start = function(game)
      local bombs = game.vars.time_bombs
      for index = #bombs, 1, -1 do
        local centre, seat, due = bombs[index].centre, bombs[index].seat, bombs[index].due
        -- A seat that misses its turn does not hold its bomb up for more than the round.
        if game.round > due or game.round == due and game.mover == seat then
          table.remove(bombs, index)
          game:say("the time bomb at %s goes off", centre)
          centre:unmark("time-bomb", seat)
          blast.strike(game, centre)
        end
      end
    end,
  },
}
