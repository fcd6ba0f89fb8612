-- Hints for bots, in games that are won with a line.
local lines = {}

---@alias Line { gaps: Cell[], taken: Cell[], seat: Seat }

---The lines that are nearest to complete, most urgent first: the mover's, unless a rival's needs fewer pieces.
---@param game Game
---@param length integer
---@param kind string
---@return Line[]
function lines.urgent(game, length, kind)
  local found = {}
  for order, seat in ipairs { game.mover, table.unpack(game.mover:rivals()) } do
    for _, line in ipairs(game:open_lines(seat, length, kind, order == 1 and 3 or 2)) do
      local is_urgent = order == 1 or #line.gaps <= 2
      if is_urgent then found[#found + 1] = { gaps = line.gaps, taken = line.taken, seat = seat } end
    end
  end
  table.sort(found, function(a, b) return #a.gaps < #b.gaps end)
  return found
end

---Moves that extend the mover's best lines or block a rival's.
---@param game Game
---@param length integer
---@param kind string
---@param name string # of the move that puts a piece on a cell
---@return Written[]
function lines.promising(game, length, kind, name)
  local moves = {}
  for _, line in ipairs(lines.urgent(game, length, kind)) do
    for _, gap in ipairs(line.gaps) do moves[#moves + 1] = { name, gap } end
  end
  return moves
end

return lines
