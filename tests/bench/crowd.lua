-- A game for as many seats as there can be, which never ends. Each seat has a secret, so no two views are the same.
local seats = {}
for number = 1, 16 do seats[number] = "p" .. number end

define {
  name = "crowd",
  help = "Each seat walks round its own row.",
  seats = seats,
  options = { size = "16x16" },
  seat_vars = { steps = private(0) },
  setup = function(game)
    for row, seat in ipairs(game.seats) do game:put(game:cell(1, row), seat, "walker") end
  end,
  status = function(_, viewer) return viewer and viewer.vars.steps and "steps: " .. viewer.vars.steps end,
}

piece { name = "walker", symbol = "W" }

move {
  name = "walk",
  args = { arg.cell("from"):mine(), arg.cell("to"):empty() },
  apply = function(game, from, to)
    from.piece:move(to)
    game.mover.vars.steps = game.mover.vars.steps + 1
  end,
}
