-- Trials, paths, performed and deferred moves, credits, uses and alliances, as they were first released.
local shop = require "lib.shop"

shop.stay_open()

define {
  name = "parts",
  seats = { "sun", "moon", "star" },
  board = { size = "5x5" },
  goals = { line = 3 },
  vars = { positions = {} },
  seat_vars = { plan = private() },
  ensure = function(game) return game.winners and game.round < 3 and "it is too early to win" end,
  defer = function(game, written)
    local move = game.move
    if move.special or move.free or move.secret or not move.path then return false end
    game.mover.vars.plan = written
    return true
  end,
  on = {
    round_end = function(game)
      for _, seat in ipairs(game.seats) do
        if seat.vars.plan then game:perform(seat, seat.vars.plan) end
        seat.vars.plan, seat.credits = nil, seat.credits + 1
      end
      table.insert(game.vars.positions, game.position)
    end,
  },
}

piece { name = "stone" }

check { name = "free-centre", ensure = function(game) return game:cell("c3").piece and "the centre stays free" end }

move {
  name = "trail",
  args = { arg.path("cells", function(game, path) return #path == 2 and {} or path[1] and path[1]:beside() or game:cells(), true end) },
  apply = function(game, cells)
    for _, cell in ipairs(cells) do game:put(cell, game.mover, "stone") end
  end,
  ensure = function(game) return game:count(game.mover) > 4 and "four stones are enough" end,
}

special {
  name = "pact",
  uses = 2,
  cooldown = 1,
  args = { arg.seat("rival"):rival() },
  check = function(game, rival)
    local special = shop.find(game, "pact")
    assert(special.uses == 2 and special.cooldown == 1 and shop.names(game)[1])
    return game:try(game.move.written, function() return not game.mover:rivals()[1] and "%s is the last rival" end), rival
  end,
  apply = function(game, rival)
    game:ally(game.mover, rival)
    if not shop.objection(game, rival, "pact", 5) then shop.sell(game, rival, "pact", 5) end
  end,
}
