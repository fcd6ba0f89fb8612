-- For bots: walk to the nearest cell that nobody has seen, with a hero that can get there.
local maze = require "maze"
local random = require "lib.random"

local function removes(kind, tile)
  if tile.name == "poison" then return kind.name == "wizard" end
  return kind.rank >= tile.rank and not (tile.name == "princess" and kind.name == "king")
end

local function first_step(game, kind, start, is_wanted)
  local tiles = maze.tiles(game, game.mover.next)
  local function is_guard(cell) return tiles[cell] and (tiles[cell].rank or tiles[cell].name == "poison") end
  local function exits(cell)
    local cells = {}
    for _, beside in ipairs(is_guard(cell) and {} or cell:beside()) do cells[#cells + 1] = beside end
    return random.shuffle(cells)
  end
  return maze.first_step(game, start, tiles, exits, function(cell)
    if is_guard(cell) then return removes(kind, tiles[cell]) end
    return is_wanted(cell)
  end)
end

local function is_unexplored(cell)
  return not cell:marked("explored") and cell.terrain == "land"
end

local function promising(game)
  local seat, moves = game.mover, {}
  local hero, gate = game:pieces(seat, "hero")[1], maze.gate(seat.next)
  local step = hero and first_step(game, game:kind(hero.kind), hero.cell, is_unexplored)
  if step then return { { "move", hero.cell, step } } end
  for _, pile in ipairs { "heroes", "lost" } do
    for _, name in ipairs(seat:pile(pile):items()) do
      local kind = game:kind(name)
      if kind.rank and first_step(game, kind, gate, is_unexplored) then moves[#moves + 1] = { "enter", name } end
    end
  end
  -- With nothing left to see, the way on is a passage, which only a wandering dwarf finds.
  if not hero then return { moves[1] or { "enter", "dwarf" } } end
  if moves[1] or not hero:is("dwarf") then return { { "leave" }, { "surrender" } } end
  local somewhere = random.pick(hero.cell:beside())
  return { somewhere and game:roll(60) > 1 and { "move", hero.cell, somewhere } or { "surrender" } }
end

part {
  promising = promising,
  evaluate = function(game, seat)
    local explored = 0
    for _, cell in ipairs(game:marked("explored")) do
      if cell:inside("home", seat.next) then explored = explored + 1 end
    end
    return explored / 500
  end,
}
