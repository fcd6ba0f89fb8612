-- Tri-Tactics (Gibsons, 1935). The map, the armies and the value table are in the variant.
define {
  name = "tri-tactics",
  help = "Hidden land, sea and air forces.",
  rules = [[
    Each seat sets up in secret. A turn is one orthogonal step onto any terrain, after which the piece may attack an
    enemy beside it. Both are shown, and nobody advances. A land piece at sea falls, and so does a ship on land.
    Between a ship and a land piece a heavy gun wins; an AA gun loses, and so does any other against a ship on a river
    or lake; otherwise the attacker falls. All other fights follow the value table, which `inspect` shows.

    Infantry wins by stepping onto the enemy headquarters, and a ship by reaching the enemy lake by way of the river.
    Any other piece that stays on one of those cells for a whole turn falls.
  ]],
  seats = { "red", "black" },
  options = { first = option("lot", { choices = { "lot", "red", "black" }, help = "Who moves first." }) },

  standstill = function(game)
    local can_anyone_win = game:count(nil, "infantry") + game:count(nil, "ship") > 0
    if not can_anyone_win then return game:tie("no infantry or ships are left") end
    if not game:can_move(game.mover) then game:eliminate(game.mover, game.mover.title .. " cannot move") end
  end,
}

require "lib.army"
require "lib.step-and-attack"
require "pieces"
require "fight"
require "objectives"
require "hints"

terrain { name = "sea", symbol = "≈", letter = "~", color = "sky" }
terrain { name = "river", symbol = "∼", letter = "r", color = "#afd7d7", help = "Sea for ships, land for the rest." }
terrain { name = "lake", symbol = "L", color = "#5fafd7", help = "An enemy ship that comes by river wins here." }
terrain { name = "headquarters", symbol = "H", color = "#d7af5f", help = "Enemy infantry wins here." }

-- A searchlight's own pattern is its run, which it makes only to attack.
move {
  name = "move",
  amends = true,
  args = { arg.cell("from"):mine():mobile(), arg.cell("to"):reached_from("from", step("orthogonal")) },
}

phase {
  name = "setup",
  amends = true,
  finish = function(game)
    local first = game.options.first
    if first == "lot" then first = game:coin() == "heads" and "red" or "black" end
    game:say("%s moves first", game:seat(first))
    game:hand_to(game:seat(first))
  end,
}
