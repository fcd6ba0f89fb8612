local progress = require "lib.progress"

local function is_dark(column, row) return (column + row) % 2 == 0 end

-- Each seat's men begin on the dark cells of its half, short of the middle two rows.
local REGIONS = {
  black = { home = function(column, row, _, rows) return is_dark(column, row) and row < rows // 2 end },
  white = { home = function(column, row, _, rows) return is_dark(column, row) and row > (rows + 1) // 2 + 1 end },
}

define {
  name = "draughts",
  help = "Jump your rival's men, until it cannot move.",
  rules = [[You win when your rival has no legal move. In your turn one piece steps or jumps diagonally: a man only
    forward, and a king both ways. You must jump if you can, and go on jumping while you can, by any route.

    A man that reaches the far row is crowned, and its move ends.  You may type `c3-d4`, or `11-15`.]],
  seats = { "black", "white" },
  options = { size = "8x8" },
  board = { chequered = true, color = "#8a5a3a", light_color = "#ecd3a5", regions = REGIONS },
  setup = function(game)
    for _, seat in ipairs(game.seats) do
      for _, cell in ipairs(seat:cells("home")) do game:put(cell, seat, "man") end
    end
  end,
}

require "lib.cannot-move"
progress.draw_after(80, "with neither a jump nor a man's move")
require "lib.repetition"

local function going(way) return { step(way), hop(way):over("enemy") } end

piece {
  name = "man", symbol = "●", letter = "O", help = "Goes diagonally forward.",
  picture = "discs/man.svg",
  moves = going("forward-diagonal"),
  worth = 0.4,
}

piece {
  name = "king", symbol = "♚", letter = "K", help = "Goes diagonally both ways.",
  picture = "discs/king.svg",
  moves = going("diagonal"),
  worth = 0.55,
}

local function is_crowned_at(piece, cell) return cell.row == piece.owner.far_row and piece:is("man") end

local function land(game, piece, cell)
  if not piece.cell then return end -- a house rule has destroyed it on its way
  piece:move(cell)
  if is_crowned_at(piece, cell) then game:put(cell, piece.owner, "king") end
end

local function ends_in_crowning(_, cell, from) return is_crowned_at(from.piece, cell) end

move {
  name = "move",
  help = "Steps one cell diagonally, when no jump is possible.",
  main = true,
  args = { arg.cell("from"):mine(), arg.cell("to"):reached_from("from") },
  precheck = function(game)
    if game:can_move(game.mover, "jump") then return "you must jump: a jump is possible, and so must be made" end
  end,
  apply = function(game, from, to)
    local piece = from.piece
    if piece:is("man") then progress.note(game) end
    if to.piece then game:destroy(to) end
    land(game, piece, to)
  end,
}

move {
  name = "jump",
  help = "Jumps over enemies one after another, and takes them. It names each cell that it lands on.",
  main = true,
  args = { arg.cell("from"):mine():hopping(), arg.hops("to", "from", ends_in_crowning) },
  apply = function(game, from, path)
    local piece = from.piece
    for _, cell in ipairs(from:hurdles(path)) do
      if cell.piece then game:destroy(cell) end -- a house rule may have taken it with an earlier one
    end
    land(game, piece, path[#path])
    progress.note(game)
  end,
}

require "notation"
require "hints"
