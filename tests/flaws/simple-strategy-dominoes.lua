-- Cram: whoever cannot lay a domino loses. On an even board the second seat wins by mirroring.
local function other_half(cell, way) return cell:step(way == "across" and "e" or "n") end

define {
  name = "cram",
  seats = { "ann", "bob" },
  board = { size = "6x6" },
  stuck = function(game) game:win(game.mover.next, "no room") end,
}

piece { name = "half" }

move {
  name = "lay",
  args = { arg.cell("corner"):empty(), arg.choice("way", { "across", "up" }) },
  check = function(_, corner, way)
    local other = other_half(corner, way)
    if not (other and other.empty) then return "it does not fit" end
  end,
  apply = function(game, corner, way)
    game:put(corner, game.mover, "half")
    game:put(other_half(corner, way), game.mover, "half")
  end,
}
