local progress = require "lib.progress"

local function is_dark(column, row) return (column + row) % 2 == 0 end

-- Each seat's soldiers begin on the dark cells of its half.
local REGIONS = {
  white = { home = function(column, row, _, rows) return is_dark(column, row) and row <= (rows - 1) // 2 end },
  black = { home = function(column, row, _, rows) return is_dark(column, row) and row > rows // 2 + 1 end },
}

define {
  name = "lasca",
  help = "Draughts in which a captured piece goes under its captor.",
  rules = [[You win when your rival has no legal move. A stack of pieces is a column, and belongs to whoever is on top.
    In your turn one column steps or jumps diagonally: only forward under a soldier, and both ways under an officer.

    You must jump if you can, and go on jumping while you can, but never straight back. Each jump takes only the top
    piece of the column that it passes, which frees the piece below. The prisoner goes to the bottom of your column.

    A soldier that leads its column to the far row becomes an officer, and its move ends. It stays an officer if it is
    taken. You may type `c3-d4`, or `c3xe5`.]],
  seats = { "white", "black" },
  options = { size = "7x7" },
  board = { stacks = true, chequered = true, color = "#8a5a3a", light_color = "#ecd3a5", regions = REGIONS },
  setup = function(game)
    for _, seat in ipairs(game.seats) do
      for _, cell in ipairs(seat:cells("home")) do game:put(cell, seat, "soldier") end
    end
  end,
}

local function going(way) return { step(way), hop(way):over("enemy") } end

piece {
  name = "soldier", symbol = "●", letter = "S", picture = "discs/man.svg",
  help = "Goes forward.", moves = going("forward-diagonal"),
}

piece {
  name = "officer", symbol = "♚", letter = "O", picture = "discs/king.svg",
  help = "Goes both ways.", moves = going("diagonal"),
}

local function is_promoted_at(leader, cell) return cell.row == leader.owner.far_row and leader:is("soldier") end

local function march(game, from, to)
  local leader = from.piece
  from.stack[1]:carry(to)
  if is_promoted_at(leader, to) then
    leader:remove()
    game:put(to, leader.owner, "officer")
  end
end

local function jumped(start, landing) return start:between(landing)[1] end

---The piece that would be on top of a column, after the jumps of a path.
local function top_after(from, path, column)
  local stack = column.stack
  for number, landing in ipairs(path) do
    if jumped(path[number - 1] or from, landing) == column then table.remove(stack) end
  end
  return stack[#stack]
end

---Gives the cells to which a column may jump on, and whether its move may end here.
local function landings(_, path, from)
  local leader, here = from.piece, path[#path]
  if not here then return from:hops(leader) end
  if is_promoted_at(leader, here) then return nil, true end
  local before, cells = path[#path - 1] or from, {}
  for _, landing in ipairs(here:hops(leader)) do
    local prisoner = top_after(from, path, jumped(here, landing))
    if landing ~= before and prisoner and leader.owner:opposes(prisoner.owner) then table.insert(cells, landing) end
  end
  return cells, #cells == 0
end

move {
  name = "move",
  help = "Steps a column one cell diagonally, when no jump is possible.",
  main = true,
  args = { arg.cell("from"):mine(), arg.cell("to"):reached_from("from") },
  precheck = function(game)
    if game:can_move(game.mover, "jump") then return "you must jump: a jump is possible, and so must be made" end
  end,
  apply = function(game, from, to)
    if from.piece:is("soldier") then progress.note(game) end
    march(game, from, to)
  end,
}

move {
  name = "jump",
  help = "Jumps over rival columns one after another, and takes the top of each. It names each cell that it lands on.",
  main = true,
  args = { arg.cell("from"):mine():hopping(), arg.path("to", landings) },
  apply = function(game, from, path)
    for number, landing in ipairs(path) do
      local prisoner = jumped(path[number - 1] or from, landing).piece
      prisoner:move_under(from)
    end
    march(game, from, path[#path])
    progress.note(game)
  end,
}

require "lib.cannot-move"
progress.draw_after(80, "with neither a jump nor a soldier's move")
require "lib.repetition"
