-- The tiles, and the ways through a fortress.
local maze = {}

-- Declared first, so that a tile is drawn over it.
mark { name = "explored", symbol = "∘", letter = "o", help = "An enemy hero has stood here." }

maze.TILES = {
  { name = "flag", symbol = "F", help = "The hero that finds it wins." },
  { name = "poison", symbol = "X", help = "It fells any hero but the wizard, who removes it." },
  { name = "guard-king", symbol = "7", rank = 7 },
  { name = "duke", symbol = "6", rank = 6 },
  { name = "soldier", symbol = "4", rank = 4 },
  { name = "princess", symbol = "1", rank = 1, help = "Rank 1, but she beats the king." },
  { name = "passage", symbol = "P", help = "Once the dwarf finds one, the two are a link." },
  { name = "pitfall", symbol = "V", help = "It drops a hero to the cell one floor below." },
}

for _, tile in ipairs(maze.TILES) do
  local help = tile.help or ("Rank %d."):format(tile.rank)
  mark { name = tile.name, symbol = tile.symbol, visible = "owner", help = help }
end

---A seat's tiles by cell, as far as they can be seen.
---@param game Game
---@param seat Seat
---@return table<Cell, { name: string, rank: integer? }>
function maze.tiles(game, seat)
  local tiles = {}
  for _, tile in ipairs(maze.TILES) do
    for _, cell in ipairs(game:marked(tile.name, seat)) do tiles[cell] = tile end
  end
  return tiles
end

---The walls in a seat's fortress, as far as they can be seen. Each is the two cells that it parts.
---@param seat Seat
---@return Cell[][]
function maze.walls(seat)
  local walls = {}
  for _, cell in ipairs(seat:cells("home")) do
    for _, way in ipairs { "e", "n" } do
      local other = cell:step(way)
      if other and cell:walled(other) then walls[#walls + 1] = { cell, other } end
    end
  end
  return walls
end

---@param seat Seat
---@return Cell
function maze.gate(seat)
  return seat:cells("gate")[1]
end

---The cell one floor down; nil on the ground floor.
---@param game Game
---@param cell Cell
---@return Cell?
function maze.below(game, cell)
  local columns = cell:inside("top-floor") and 5 or cell:inside("middle-floor") and 6
  return columns and game:cell(cell.column - columns, cell.row) or nil
end

---Searches breadth first, falling through pitfalls, and gives the first step of the way to a cell that is wanted.
---@param game Game
---@param start Cell
---@param tiles table<Cell, { name: string }>
---@param exits fun(cell: Cell): Cell[]
---@param is_wanted fun(cell: Cell): any
---@return Cell?
function maze.first_step(game, start, tiles, exits, is_wanted)
  local queue, first_steps = { start }, { [start] = start }
  for _, cell in ipairs(queue) do
    for _, exit in ipairs(exits(cell)) do
      local landing, first = exit, cell == start and exit or first_steps[cell]
      while tiles[landing] and tiles[landing].name == "pitfall" do landing = maze.below(game, landing) or start end
      if not first_steps[landing] then
        if is_wanted(landing) then return first end
        queue[#queue + 1], first_steps[landing] = landing, first
      end
    end
  end
end

return maze
