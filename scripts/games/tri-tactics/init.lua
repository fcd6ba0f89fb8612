-- Tri-Tactics (Gibsons, 1935). The map, the armies and the value table are in the variant.
define {
  name = "tri-tactics",
  help = "Hidden land, sea and air forces.",
  rules = [[
    You win by moving infantry onto the enemy headquarters, or a ship up the river into the enemy lake. In your turn one
    piece steps along a row or column, onto any terrain, and may then attack an enemy beside it. A fight shows both
    pieces, and nobody advances. `help PIECE` gives a piece's part of the value table: what it beats, and what beats it.

    Each seat first sets up in secret, on its five nearest rows. A land piece at sea loses any fight, and so does a ship
    on land. A piece that stays on a headquarters or a lake for a whole turn falls.
  ]],
  seats = { "red", "black" },
  board = { color = "#c9d29a" },
  options = { first = option("lot", { choices = { "lot", "red", "black" }, help = "Who moves first." }) },
}

ending { name = "no-forces", help = "It is a draw when no infantry and no ships are left." }
ending { name = "cannot-move", help = "A seat that is to move and cannot loses." }

part {
  standstill = function(game)
    local can_anyone_win = game:count(nil, "infantry") + game:count(nil, "ship") > 0
    if not can_anyone_win and game:ends_by("no-forces") then return game:tie("no infantry or ships are left") end
    if game:can_move(game.mover) or not game:ends_by("cannot-move") then return end
    game:eliminate(game.mover, game.mover.title .. " cannot move")
  end,
}

require "lib.army"
require "lib.step-and-attack"
require "pieces"
require "fight"
require "matchups"
require "objectives"
require "hints"

terrain {
  name = "sea", symbol = "≈", letter = "~", color = "sky", picture = "terrain/water.svg",
  help = "A land piece here loses any fight.",
}

terrain {
  name = "river", symbol = "∼", letter = "r", color = "#afd7d7", picture = "terrain/water.svg",
  help = "Sea for ships, land for the rest.",
}

terrain {
  name = "lake", symbol = "L", color = "#5fafd7", picture = "terrain/base.svg",
  help = "An enemy ship that comes by river wins here.",
}

terrain {
  name = "headquarters", symbol = "H", color = "#d7af5f", picture = "terrain/headquarters.svg",
  help = "Enemy infantry wins here.",
}

move {
  name = "move",
  amends = true,
  check = function(_, from, to)
    if from.piece:manoeuvre_to(to) then return "%s cannot reach %s, since it runs only to attack", from.piece, to end
  end,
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
