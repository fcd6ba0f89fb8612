-- Moves as players write them: `11-15`, `14x23x30`, a jump by just its two ends, and the same with cells' names.

---The dark cells are numbered row by row from black's side, each row from the east.
local function numbered_cell(game, number)
  local count = 0
  for rank = 1, game.rows do
    for column = game.columns, 1, -1 do
      if (column + rank) % 2 == 0 then count = count + 1 end
      if count == number then return game:cell(column, game.seats[1].back_row + rank - 1) end
    end
  end
end

local function cell_called(game, name)
  if name:find("^%a") then return game:cell(name) end
  return name ~= "0" and numbered_cell(game, tonumber(name))
end

---The cells that a move names, whether it is written as a jump, and the text after it.
local function read_cells(game, text)
  local name, after = text:match("^(%a?%d%d?%d?)()")
  local cells, is_jump = {}, false
  while name do
    local cell = cell_called(game, name)
    if not cell then return {} end
    cells[#cells + 1] = cell
    local sign, next_name, next_after = text:match("^([xX:×–-]+)(%a?%d%d?%d?)()", after)
    is_jump = is_jump or sign ~= nil and sign ~= "-" and sign ~= "–"
    name = next_name
    after = next_after or after
  end
  return cells, is_jump, after and text:sub(after)
end

---The legal jumps from one cell to another. One that goes straight there leaves no doubt.
local function jumps_between(game, from, to)
  local found = {}
  for _, jump in ipairs(game:moves("jump")) do
    local path = jump[3]
    if jump[2] == from and path[#path] == to then
      if #path == 1 then return { jump } end
      found[#found + 1] = jump
    end
  end
  return found
end

local function read(game, text)
  local cells, is_jump, rest = read_cells(game, text)
  local is_result = text:find("^1%-1%f[%D]")
  if #cells < 2 or is_result then return end
  local from = table.remove(cells, 1)
  local jumps = #cells == 1 and jumps_between(game, from, cells[1]) or {}
  if jumps[2] then
    local routes = table.concat(jumps[1][3], " ") .. " or by " .. table.concat(jumps[2][3], " ")
    return nil, ("the jump from %s could go by %s; name each cell that it lands on"):format(from, routes)
  end
  if jumps[1] then return jumps[1], rest end
  if is_jump or #cells > 1 then return { "jump", from, cells }, rest end
  return { "move", from, cells[1] }, rest
end

part { notation = read }
