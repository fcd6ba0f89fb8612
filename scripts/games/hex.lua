local notation = require "lib.notation"

local SIDES = {
  red = {
    near = function(_, row) return row == 1 end,
    far = function(_, row, _, rows) return row == rows end,
  },
  blue = {
    near = function(column) return column == 1 end,
    far = function(column, _, columns) return column == columns end,
  },
}

define {
  name = "hex",
  help = "Join your two sides of the board with a chain of stones.",
  rules = [[Red wins by joining the first row to the last, and blue by joining the first column to the last. In your
    turn you place a stone. With the option `swap`, blue's first move may be to take over red's stone.]],
  seats = { "red", "blue" },
  options = { size = "11x11", swap = option(true, { help = "Whether blue may begin with `swap`." }) },
  board = { grid = "hex", color = "#e6cf9a", line_color = "#6b5630", regions = SIDES },
  goals = { connect = { "near", "far" } },
  notation = notation.cells("place"),
  status = function() return "red joins the bottom to the top, and blue the left to the right" end,
}

piece {
  name = "stone", symbol = "●", letter = "O", picture = "discs/stone.svg",
  help = "It never moves, and joins those beside it.",
}

move {
  name = "place",
  help = "Puts a stone on an empty cell.",
  main = true,
  args = { arg.cell("cell"):empty() },
  apply = function(game, cell) game:put(cell, game.mover, "stone") end,
}

---The rival's stone, and the cell that has its column and row exchanged.
local function opening(game)
  local stone = game:pieces(game.mover.next, "stone")[1]
  return stone, stone and game:cell(stone.cell.row, stone.cell.column)
end

move {
  name = "swap",
  help = "Takes over red's first stone, with its column and row exchanged.",
  check = function(game)
    if not game.options.swap then return "the option `swap` is off" end
    if game.mover.name ~= "blue" or game.mover.turns > 0 then return "only blue's first move may be a swap" end
    -- The stone may be in the fog, or not yet placed. The swap is then judged again when it can be seen.
    if game:count() == 0 and game.is_provisional then return end
    local _, mirrored = opening(game)
    if game:count() ~= 1 or not mirrored then return "there is no lone stone of red's whose cell has a mirror image" end
  end,
  apply = function(game)
    local stone, mirrored = opening(game)
    if not mirrored then return game:say("there is no stone to take over") end
    stone:remove()
    game:put(mirrored, game.mover, "stone")
  end,
}
