-- Building a fortress: tiles first, then walls, always with a way left from the gate to the flag.
local lifting = require "lib.lifting"
local maze = require "maze"
local plans = require "plans"
local random = require "lib.random"

pile {
  name = "army",
  each_seat = true,
  visible = "owner",
  start = { "flag", "poison", "guard-king", "duke", "soldier", "princess", "passage", "passage", "pitfall", "pitfall" },
}

-- `planned` holds walls that are not built yet.
local function has_route(game, tiles, planned)
  local flag, passages = nil, {}
  for cell, tile in pairs(tiles) do
    if tile.name == "flag" then flag = cell end
    if tile.name == "passage" then passages[#passages + 1] = cell end
  end
  local function exits(cell)
    local cells = { cell == passages[1] and passages[2] or cell == passages[2] and passages[1] or nil }
    for _, beside in ipairs(cell:beside()) do
      if not (planned[cell] and planned[cell][beside]) then cells[#cells + 1] = beside end
    end
    return cells
  end
  return not flag or maze.first_step(game, maze.gate(game.mover), tiles, exits, function(cell) return cell == flag end)
end

local function plan_wall(planned, a, b, is_built)
  planned[a], planned[b] = planned[a] or {}, planned[b] or {}
  planned[a][b], planned[b][a] = is_built, is_built
  return planned
end

local NO_ROUTE = "that would leave no way from the gate to the flag"

-- Adds the tile to `tiles`, unless it is refused.
local function refuse_tile(game, tiles, name, cell)
  if cell.terrain ~= "land" then return "no tile goes on the gate or on stairs" end
  if tiles[cell] then return ("%s has a tile already"):format(cell) end
  if name == "pitfall" and not maze.below(game, cell) then return "a pitfall goes on an upper floor" end
  tiles[cell] = { name = name }
  if has_route(game, tiles, {}) then return nil end
  tiles[cell] = nil
  return NO_ROUTE
end

local function walls_left(game)
  return game.options.walls - game.mover.vars.walls_built
end

move {
  name = "place",
  phase = "setup",
  help = "Lays a tile in your fortress, unseen.",
  free = true,
  secret = true,
  args = { arg.item("kind", "army"), arg.cell("cell"):inside("home") },
  check = function(game, name, cell) return refuse_tile(game, maze.tiles(game, game.mover), name, cell) end,
  apply = function(game, name, cell) cell:mark(game.mover:pile("army"):take(name), game.mover) end,
}

move {
  name = "wall",
  phase = "setup",
  help = "Builds a wall between two neighbours, unseen.",
  free = true,
  secret = true,
  args = { arg.cell("cell"):inside("home"), arg.cell("other"):beside("cell"):paired_with("cell") },
  precheck = function(game)
    if not game.mover:pile("army").empty then return "the tiles are laid before the walls" end
    if walls_left(game) <= 0 then return "all your walls are built" end
  end,
  check = function(game, a, b)
    if a:linked(b) then return "a wall goes between neighbours on one floor" end
    if not has_route(game, maze.tiles(game, game.mover), plan_wall({}, a, b, true)) then return NO_ROUTE end
  end,
  apply = function(game, a, b)
    a:wall(b, game.mover)
    game.mover.vars.walls_built = game.mover.vars.walls_built + 1
  end,
}

move {
  name = "ready",
  phase = "setup",
  help = "Ends your setup.",
  check = function(game)
    if not game.mover:pile("army").empty then return "not all your tiles are laid" end
    if walls_left(game) > 0 then return ("%d of your walls are not built yet"):format(walls_left(game)) end
  end,
}

-- The first few moves that finish the fortress at random.
local function plan(game, most)
  local seat, moves, planned, gaps = game.mover, {}, {}, {}
  local tiles, cells = maze.tiles(game, seat), seat:cells("home")
  for _, name in ipairs(seat:pile("army"):items()) do
    for _, cell in ipairs(#moves < most and random.shuffle(cells) or {}) do
      if not refuse_tile(game, tiles, name, cell) then
        moves[#moves + 1] = { "place", name, cell }
        break
      end
    end
  end
  for _, cell in ipairs(cells) do
    for _, other in ipairs(cell:beside()) do
      if cell < other and not cell:linked(other) then gaps[#gaps + 1] = { "wall", cell, other } end
    end
  end
  most = math.min(most, #moves + walls_left(game))
  for _, wall in ipairs(random.shuffle(gaps)) do
    if #moves >= most then break end
    local is_harmless = has_route(game, tiles, plan_wall(planned, wall[2], wall[3], true))
    if is_harmless then moves[#moves + 1] = wall else plan_wall(planned, wall[2], wall[3], false) end
  end
  return moves
end

local function at_random(game)
  return plan(game, math.huge)
end

local function tile_on(game, cell)
  local tile = maze.tiles(game, game.mover)[cell]
  return tile and tile.name
end

lifting.declare {
  placed_on = tile_on,
  take_back = function(game, cell)
    local name = tile_on(game, cell)
    cell:unmark(name, game.mover)
    game.mover:pile("army"):add(name)
  end,
  take_back_rest = function(game)
    for _, wall in ipairs(maze.walls(game.mover)) do wall[1]:clear_edge(wall[2]) end
    game.mover.vars.walls_built = 0
  end,
}

shortcut {
  name = "deploy",
  phase = "setup",
  help = [[Builds what is left: at `random`, as the bundled `example` does, or as a file lists it. `again` starts
    afresh, at random. `export FILE.txt` saves your fortress for next time.]],
  words = { "random", "again" },
  arg = arg.file("file"),
  expand = function(game, source)
    if source == "random" then return at_random(game) end
    if source == "again" then return lifting.afresh(game, at_random) end
    return plans.read(game, source.text)
  end,
  write = plans.write,
}

phase {
  name = "setup",
  help = "Build with `deploy example`, or with `place KIND CELL` and `wall CELL CELL`. Then type `ready`.",
  opening = true,
  independent = true,
  bot = function(game) return { plan(game, 1)[1] or { "ready" } } end,
}

part {
  seat_vars = { walls_built = private(0) },
  status = function(game, viewer)
    return game.phase == "setup" and (viewer or game.mover) == game.mover and "walls left: " .. walls_left(game)
  end,
}
