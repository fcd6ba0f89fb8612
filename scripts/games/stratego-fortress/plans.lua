-- A fortress as a file. Each line is `TILE CELL` or `wall CELL CELL`, with the rows counted from the fortress's lowest,
-- so that one file serves both seats.
local layout_text = require "lib.layout-text"
local maze = require "maze"

local plans = {}

local function rows_below(seat)
  return seat:cells("home")[1].row - 1
end

local function read_cell(game, word)
  local letters, row = word:lower():match("^(%l)(%d%d?)$")
  local cell = letters and game:cell(letters .. tonumber(row) + rows_below(game.mover))
  return cell and cell:inside("home", game.mover) and cell or nil
end

local function tile_called(word)
  for _, tile in ipairs(maze.TILES) do
    if layout_text.fold(word) == tile.name or word:upper() == tile.symbol then return tile end
  end
end

---The move that a line stands for; false if that has been made already; or nil and a complaint.
local function read_line(game, words, tiles)
  local is_wall, tile = layout_text.fold(words[1]) == "wall", tile_called(words[1])
  if not (is_wall and #words == 3 or tile and #words == 2) then
    return nil, "a line is a tile and its cell, such as `flag n3`, or a wall, such as `wall a1 a2`"
  end
  local cell, other = read_cell(game, words[2]), read_cell(game, words[#words])
  if not (cell and other) then return nil, "this is no cell of a fortress, whose rows count from 1 for both seats" end
  if is_wall then return not cell:walled(other) and { "wall", math.min(cell, other), math.max(cell, other) } end
  if tiles[cell] and tiles[cell] ~= tile then
    return nil, ("%s is taken by the %s, and the layout has the %s there"):format(cell, tiles[cell].name, tile.name)
  end
  return not tiles[cell] and { "place", tile.name, cell }
end

---The moves that a file stands for, tiles first; or nil, a complaint, and the line at fault.
function plans.read(game, text)
  local lines, unreadable, where = layout_text.lines(text)
  if not lines then return nil, unreadable, where end
  local tiles, moves, walls = maze.tiles(game, game.mover), {}, {}
  for _, line in ipairs(lines) do
    local written, complaint
    if line.words[1] then written, complaint = read_line(game, line.words, tiles) end
    if complaint then return nil, complaint, line.number end
    if written then table.insert(written[1] == "wall" and walls or moves, written) end
  end
  if not (moves[1] or walls[1]) then return nil, "this layout has nothing that is not built already" end
  return table.move(walls, 1, #walls, #moves + 1, moves)
end

function plans.write(game)
  local seat, lines = game.mover, { layout_text.HEADING }
  local function name(cell) return cell.name:match("%l+") .. cell.row - rows_below(seat) end
  for cell, tile in pairs(maze.tiles(game, seat)) do lines[#lines + 1] = tile.name .. " " .. name(cell) end
  for _, wall in ipairs(maze.walls(seat)) do lines[#lines + 1] = ("wall %s %s"):format(name(wall[1]), name(wall[2])) end
  return table.concat(lines, "\n") .. "\n"
end

return plans
