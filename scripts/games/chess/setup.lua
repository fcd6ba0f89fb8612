-- The starting position, on a board of any size.

local function king_column(columns) return columns // 2 + 1 end

---A seat's regions. `rank_of` gives a row's number as that seat counts them, from its own side.
local function regions(rank_of)
  return {
    throne = function(column, row, columns, rows) return rank_of(row, rows) == 1 and column == king_column(columns) end,
    corners = function(column, row, columns, rows)
      return rank_of(row, rows) == 1 and (column == 1 or column == columns)
    end,
    pawn_row = function(_, row, _, rows) return rank_of(row, rows) == 2 end,
    fifth_row = function(_, row, _, rows) return rank_of(row, rows) == rows - 3 end, -- where a rival's pawn runs to
    far_row = function(_, row, _, rows) return rank_of(row, rows) == rows end,
  }
end

---Knights and bishops take turns, from each rook inwards.
local function officer_in(column, columns)
  if column == king_column(columns) then return "king" end
  local from_edge = math.min(column, columns + 1 - column)
  if from_edge == 1 then return "rook" end
  if column == king_column(columns) - 1 then return "queen" end
  return from_edge % 2 == 0 and "knight" or "bishop"
end

local function put_if_empty(game, cell, seat, kind)
  if cell and cell.empty then game:put(cell, seat, kind) end
end

part {
  board = {
    regions = {
      white = regions(function(row) return row end),
      black = regions(function(row, rows) return rows + 1 - row end),
    },
  },
  setup = function(game)
    assert(game.rows >= 4, "chess needs four rows or more, for the two armies")
    for _, seat in ipairs(game.seats) do
      for column = 1, game.columns do
        put_if_empty(game, game:cell(column, seat.back_row), seat, officer_in(column, game.columns))
      end
      for _, cell in ipairs(seat:cells("pawn_row")) do put_if_empty(game, cell, seat, "pawn") end
    end
  end,
}
