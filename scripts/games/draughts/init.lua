local specials = require "lib.specials"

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

    A man that reaches the far row is crowned, and its move ends. It is a draw after `quiet` moves without a jump.]],
  seats = { "black", "white" },
  options = { size = "8x8", quiet = option(80, { min = 1, help = "How many moves without a jump make a draw." }) },
  board = { chequered = true, regions = REGIONS },
  vars = { quiet_since = 0 }, -- how many turns were over when the last jump was
  setup = function(game)
    for _, seat in ipairs(game.seats) do
      for _, cell in ipairs(seat:cells("home")) do game:put(cell, seat, "man") end
    end
  end,
  stuck = function(game)
    if not specials.can_play(game) then game:eliminate(game.mover, game.mover.title .. " cannot move") end
  end,
  standstill = function(game)
    local quiet = game.turns - game.vars.quiet_since
    if quiet >= game.options.quiet then game:tie(quiet .. " moves without a jump") end
  end,
}

local function going(way) return { step(way), hop(way):over("enemy") } end

piece { name = "man", symbol = "●", letter = "O", help = "Goes diagonally forward.", moves = going("forward-diagonal") }
piece { name = "king", symbol = "♚", letter = "K", help = "Goes diagonally both ways.", moves = going("diagonal") }

local function is_crowned_at(piece, cell) return piece.kind == "man" and cell.row == piece.owner.far_row end

local function land(game, piece, cell)
  if not piece.cell then return end -- a house rule has destroyed it on its way
  piece:move(cell)
  if is_crowned_at(piece, cell) then game:put(cell, piece.owner, "king") end
end

---The cell that the jump with this number on a path goes over.
local function jumped(from, path, number) return (path[number - 1] or from):between(path[number])[1] end

local function has_jumped(from, path, cell)
  for number = 1, #path do
    if jumped(from, path, number) == cell then return true end
  end
end

---Gives the cells to which a piece may jump on, and whether its move may end here.
local function landings(_, path, from)
  local piece, here = from.piece, path[#path]
  if not here then return from:hops(piece) end
  if is_crowned_at(piece, here) then return nil, true end
  local cells = here:hops(piece)
  for index = #cells, 1, -1 do
    if has_jumped(from, path, here:between(cells[index])[1]) then table.remove(cells, index) end
  end
  return cells, #cells == 0
end

move {
  name = "move",
  help = "Steps one cell diagonally, when no jump is possible.",
  main = true,
  args = { arg.cell("from"):mine(), arg.cell("to"):reached_from("from"):within(1, "from") },
  precheck = function(game) return game:can_move(game.mover, "jump") and "a jump is possible, and so must be made" end,
  apply = function(game, from, to) land(game, from.piece, to) end,
}

move {
  name = "jump",
  help = "Jumps over enemies one after another, and takes them. It names each cell that it lands on.",
  main = true,
  args = { arg.cell("from"):mine():hopping(), arg.path("to", landings) },
  apply = function(game, from, path)
    local piece = from.piece
    for number = 1, #path do game:destroy(jumped(from, path, number)) end
    land(game, piece, path[#path])
    game.vars.quiet_since = game.turns + 1
  end,
}

require "hints"
