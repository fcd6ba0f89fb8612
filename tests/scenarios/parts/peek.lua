-- Each move meets a secret or a die, and marks how far it has got before and after.
local MEETINGS = {
  die = function(game) return game:roll(6) end,
  random = function() return math.random(6) end,
  shuffle = function(game) return game:pile("bag"):shuffle() end,
  kind = function(game) return game:cell("j10").piece.kind end,
  rank = function(game) return game:cell("j10").piece.rank end,
  reach = function(game) return game:cell("j10").piece:moves() end,
  count = function(game) return game:count(game.mover.next, "flag") end,
  variable = function(game) return game.vars.code end,
  variables = function(game) return next(game.vars) end,
  item = function(game) return game:pile("bag"):take() end,
  items = function(game) return game:pile("bag"):items() end,
  holds = function(game) return game.mover.next:holds("peek") end,
  credits = function(game) return game.mover.next.credits end,
  revealed = function(game)
    game:cell("j10").piece:reveal()
    return game:cell("j10").piece.kind
  end,
  shown = function(game)
    game:pile("bag"):reveal()
    return game:pile("bag"):count("gold")
  end,
  taken = function(game)
    game:cell("j10").piece.owner = game.mover
    return game:cell("j10").piece.kind
  end,
  caught = function(game) return pcall(function() return game.vars.code end) end,
  known = function(game) return game:cell("a1").piece.kind, game:pile("bag"):count(), game.mover.credits end,
}

local names = {}
for name in pairs(MEETINGS) do names[#names + 1] = name end

pile { name = "bag", visible = "none", start = { "gold", "lead" } }

special {
  name = "peek",
  vars = { code = secret(7), reached = 0 },
  args = { arg.choice("what", names) },
  apply = function(game, what)
    game.vars.reached = 1
    MEETINGS[what](game)
    game.vars.reached = 2
  end,
  ensure = function(game) return "it got to %d", game.vars.reached end,
}
