-- Stratego Conquest: each seat for itself, with cities that let reserves in.
local fights = require "lib.fights"

require "games.stratego.reserve"
require "mover-loses"
require "edge-homes"

terrain {
  name = "sea", symbol = "≈", letter = "~", color = "sky", blocks = true, picture = "terrain/water.svg",
  help = "Only sea lanes cross it.",
}

terrain {
  name = "city", symbol = "★", letter = "*", color = "#d7af5f", picture = "terrain/city.svg",
  help = "Holding one lets reserves enter.",
}

local RED, BLUE = { name = "red", forward = "n" }, { name = "blue", forward = "s" }
local YELLOW, GREEN = { name = "yellow", forward = "s" }, { name = "green", forward = "n" }

move {
  name = "enter",
  amends = true,
  precheck = function(game)
    for _, piece in ipairs(game:pieces(game.mover)) do
      if piece.cell.terrain == "city" then return end
    end
    return "reserves enter only while one of your pieces stands on a city"
  end,
}

rule {
  name = "conquest",
  help = "A seat is out when its flag is taken, or when it is to move and cannot. The last one left wins.",
  rules = "The two ends of a sea lane are one step apart. Reserves enter only while the seat holds a city.",
  options = { seats = option(4, { choices = { 2, 4 }, help = "With 2, only red and yellow play." }) },
  seats = function(options) return options.seats == 2 and { RED, YELLOW } or { RED, BLUE, YELLOW, GREEN } end,

  wrap = {
    eliminate = function(game, inner, seat, reason)
      if not seat.playing then return end
      inner(seat, reason)
      game:say("%s is out", seat)
      for _, piece in ipairs(game:pieces(seat)) do fights.fell(game, piece) end
      local reserve = seat:pile("army")
      while not reserve.empty do seat:pile("lost"):add(reserve:take()) end
    end,
  },
}
