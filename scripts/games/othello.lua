-- Two of the four middle cells, on a board of any size: those of the rising diagonal, or the other two.
local function middle(is_rising)
  return function(column, row, columns, rows)
    local across, up = column - columns // 2, row - rows // 2
    return (across == 0 or across == 1) and up == (is_rising and across or 1 - across)
  end
end

define {
  name = "othello",
  help = "Flank discs to turn them; the most discs win.",
  rules = [[You win by having more discs when neither seat can place one. In your turn you place a disc so that a line
    of your rival's lies between it and another of yours, and that line turns. If you cannot, you pass.]],
  seats = { "black", "white" },
  options = { size = "8x8" },
  board = {
    color = "#1f8a54",
    line_color = "#0c4a2b",
    regions = { black = { home = middle(false) }, white = { home = middle(true) } },
  },
  notation = require("lib.notation").cells("place", "pass"),
  setup = function(game)
    for _, seat in ipairs(game.seats) do
      for _, cell in ipairs(seat:cells("home")) do game:put(cell, seat, "disc") end
    end
  end,
}

ending {
  name = "count",
  help = "When neither seat can place a disc, the one with more discs wins.",
  ending = function(game)
    local mover = game.mover
    if game:can_move(mover.next) or game:can_move(mover) then return end
    local lead = game:count(mover, "disc") - game:count(mover.next, "disc")
    if lead == 0 then return game:tie("as many discs each") end
    game:win(lead > 0 and mover or mover.next, "more discs")
  end,
}

piece { name = "disc", symbol = "●", letter = "O", picture = "discs/disc.svg", help = "It turns when it is flanked." }

move {
  name = "place",
  help = "Places a disc, and turns those that it flanks.",
  main = true,
  args = { arg.cell("cell"):empty():flanking() },
  apply = function(game, cell)
    game:put(cell, game.mover, "disc")
    cell:convert_flanked(game.mover)
  end,
}

move {
  name = "pass",
  help = "Passes, when no disc can be placed.",
  idle = true,
  check = function(game) return game:can_move(game.mover) and "a disc can be placed" end,
}
