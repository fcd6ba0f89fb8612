-- A whole game: seats, a board, pieces, moves and an end.
-- `houserules api define`, `api piece` and `api move` list the keys.
define {
  name = "NAME",
  help = "Place stones, and be the first with four in a line.",
  seats = { "black", "white" },
  board = { size = "6x6" },
  options = { line = 4 },

  -- Tested after every move, whoever changed the board. For any other end, write `ending = function(game) … end`.
  goals = { line = "line", line_of = "stone", draw_when_full = true },
}

piece { name = "stone", symbol = "●", letter = "O" }

move {
  name = "place",
  help = "Puts a stone on an empty cell.",
  main = true, -- the cell alone will do: `c3`
  args = { arg.cell("cell"):empty() },
  check = function(game, cell)
    if game.turn == 1 and #cell:area(1) == 9 then return "the first stone goes on the edge" end
  end,
  apply = function(game, cell)
    game:put(cell, game.mover, "stone")
  end,
}
