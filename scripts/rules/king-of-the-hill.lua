---The middle one of an odd number of columns or rows, or the middle two of an even number.
local function is_middle(number, count) return math.abs(2 * number - count - 1) <= 1 end

local function is_hill(column, row, columns, rows) return is_middle(column, columns) and is_middle(row, rows) end

rule {
  name = "king-of-the-hill",
  help = "In chess, a king that reaches the middle of the board wins too.",
  needs = { verbs = { "in_check" }, reason = "it is for chess" },
  board = { regions = { hill = is_hill } },
}

ending {
  name = "hill",
  help = "A seat whose king reaches the middle of the board wins.",
  on = {
    enter = function(game, piece, cell)
      if piece:is("king") and cell:inside("hill") then game:win(piece.owner, "the king is on the hill") end
    end,
  },
}
