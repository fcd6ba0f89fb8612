-- Stratego Waterloo: a battle die, artillery, late Prussians and lines of retreat.
require "mover-loses"

local RETREATS = { "west", "centre", "east" }

pile {
  name = "retreat",
  each_seat = true,
  visible = "owner",
  holds = RETREATS,
  help = {
    west = "A line of retreat: columns a to c of your back row.",
    centre = "A line of retreat: columns d to f of your back row.",
    east = "A line of retreat: columns g to i of your back row.",
  },
}

pile {
  name = "prussians",
  owner = "allied",
  visible = "none",
  start = function(options) return { table.unpack(options.prussians) } end,
}

local function succeeds(game)
  local die = game:roll(6)
  game:say("the die shows %d", die)
  return die >= 4
end

move {
  name = "fire",
  help = "Artillery, two or three cells in line over empty ones: on 4 to 6 the target falls.",
  args = {
    arg.cell("from"):mine():kind("artillery"),
    arg.cell("target"):reached_from("from", slide("orthogonal"):range(2, 3):only_capturing()),
  },
  apply = function(game, from, target)
    local victim = target.piece
    from.piece:reveal()
    if not succeeds(game) then return game:say("the artillery at %s misses", from) end
    victim:reveal()
    game:say("the artillery at %s fells %s at %s", from, victim, target)
    game:destroy(target)
  end,
}

move {
  name = "enter",
  help = "The allied seat brings the next Prussian onto i4 or i5.",
  args = { arg.cell("cell"):inside("road"):empty() },
  precheck = function(game)
    local seat, arrival = game.mover, game.options.arrival
    if seat.name ~= "allied" then return "the Prussians join the allied seat" end
    if seat.turns + 1 < arrival then return ("the Prussians arrive in the allied seat's turn %d"):format(arrival) end
    if game:pile("prussians").empty then return "all the Prussians have come" end
  end,
  apply = function(game, cell) game:put(cell, game.mover, game:pile("prussians"):take()) end,
}

local function defeat(game, seat)
  if game:ends_by("commanders") and game:count(seat, "commander") == 0 then
    return seat.title .. " has no commander left"
  end
  local retreat, enemies = seat:pile("retreat"):items()[1], 0
  for _, cell in ipairs(retreat and seat:cells(retreat) or {}) do
    if seat:opposes(cell.owner) then enemies = enemies + 1 end
  end
  if game:ends_by("retreat") and enemies >= 2 then return seat.title .. "'s line of retreat is cut" end
end

ending { name = "commanders", help = "A seat with no commander loses." }
ending { name = "retreat", help = "A seat loses with two enemies on its line of retreat." }

rule {
  name = "waterloo",
  help = "A seat loses with no commander, or with two enemies on its secret line of retreat.",
  rules = [[A line of retreat is columns a-c (west), d-f (centre) or g-i (east) of the seat's back row. If both seats
    lose at once, it is a draw. Between equal ranks a die is rolled, and on 4 to 6 the attacker wins.]],
  options = {
    arrival = option(15, { min = 1, help = "From which of its turns the allied seat may bring in Prussians." }),
    prussians = option({}, { help = "The kinds in the pile `prussians`." }),
  },

  setup = function(game)
    game:pile("prussians"):shuffle()
    for _, seat in ipairs(game.seats) do seat:pile("retreat"):add(RETREATS[game:roll(#RETREATS, seat)]) end
  end,

  wrap = {
    break_tie = function(game) return succeeds(game) and "defender" or "attacker" end,

    test_stuck = function(game, inner)
      local is_decided = false
      for _, seat in ipairs(game.seats) do
        local reason = defeat(game, seat)
        if reason then game:eliminate(seat, reason) end
        is_decided = is_decided or reason ~= nil
      end
      if not is_decided then inner() end
    end,
  },

  evaluate = function(game, seat) return game:count(seat, "commander") / 4 end,
}
