-- Games as SGF files: reading one that is pasted or loaded, and writing one.
local scoring = require "scoring"
local sgf_text = require "sgf-text"

local property = sgf_text.property
local LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
local COLOURS = { "B", "W" }
-- Some programs write hundredths of a stone, as in KM[375].
local GREATEST_KOMI = 200

local function seat_of(game, colour) return game.seats[colour:upper() == "B" and 1 or 2] end
local function colour_of(game, seat) return seat == game.seats[1] and "B" or "W" end
local function first(node, name) return node[name] and node[name][1] end

---A point is a letter for its column, and one for its row, from the top.
local function cell_of(game, point)
  local across, down = point:match("^(%a)(%a)$")
  return across and game:cell(LETTERS:find(across), game.seats[1].far_row + 1 - LETTERS:find(down))
end

local function point_of(game, cell)
  local down = game.seats[1].far_row + 1 - cell.row
  return LETTERS:sub(cell.column, cell.column) .. LETTERS:sub(down, down)
end

---The komi that a node gives, if any; or false and a reason. Some countries write a comma for the point.
local function komi_of(node)
  local written = first(node, "KM") or ""
  if not written:find("%S") then return nil end
  local komi = tonumber((written:gsub(",", ".")))
  if komi and math.abs(komi) <= GREATEST_KOMI then return komi end
  return false, ("the record's komi, KM[%s], is no number of points; write it as in KM[7.5]"):format(written)
end

---Columns by rows, as the option `size` has them.
local function size_of(root)
  local columns, rows = (first(root, "SZ") or "19"):match("^%s*(%d*):?(%d*)")
  return columns .. "x" .. (rows == "" and columns or rows)
end

---Puts stones on a point, or on a rectangle such as `aa:cc`. With no seat it clears them.
local function fill(game, points, seat)
  local one, other = cell_of(game, points:sub(1, 2)), cell_of(game, points:sub(-2))
  if not (one and other) then return ("the record has a stone on `%s`, which is not on the board"):format(points) end
  for column = one.column, other.column do
    for row = other.row, one.row do
      local cell = game:cell(column, row)
      if cell and cell.piece then cell.piece:remove() end
      if cell and seat then game:put(cell, seat, "stone") end
    end
  end
end

---A position is some nodes, with the properties that lay stones, and that give the komi and the seat to move.
local function read_position(game, text)
  local nodes = sgf_text.main_line("(;" .. text .. ")")
  if not nodes then return "a position is written as in SGF, such as AB[cc][gg]PL[W]" end
  for _, stone in ipairs(game:pieces()) do stone:remove() end
  game.vars.boards = {}
  for _, node in ipairs(nodes) do
    for _, name in ipairs { "AE", "AB", "AW" } do
      for _, points in ipairs(node[name] or {}) do
        local fault = fill(game, points, name ~= "AE" and seat_of(game, name:sub(2)) or nil)
        if fault then return fault end
      end
    end
    game.vars.komi = komi_of(node) or game.vars.komi
    if first(node, "PL") then game:hand_to(seat_of(game, first(node, "PL"))) end
  end
end

local function write_position(game)
  local parts = {}
  for index, seat in ipairs(game.seats) do
    local points = {}
    for _, stone in ipairs(game:pieces(seat)) do points[#points + 1] = point_of(game, stone.cell) end
    parts[index] = property("A" .. COLOURS[index], points)
  end
  return table.concat(parts) .. (game.mover == game.seats[2] and "PL[W]" or "")
end

local function stones_laid_by(node)
  return property("AE", node.AE or {}) .. property("AB", node.AB or {}) .. property("AW", node.AW or {})
end

---Some programs write the handicap stones as black's first moves.
local function lay_handicap(nodes)
  local count = tonumber(first(nodes[1], "HA") or "") or 0
  if count < 2 or not (nodes[2] and nodes[2].B and nodes[3] and nodes[3].B) then return end
  for index = 2, math.min(count + 1, #nodes) do
    local node = nodes[index]
    node.AB = node.B or node.AB
    node.B = nil
  end
end

---What must be set up before the first move, and the moves as plain nodes; or nil and a reason.
local function sort_nodes(game, nodes)
  local setup, moves, starter = {}, {}, nil
  for _, node in ipairs(nodes) do
    local stones, colour = stones_laid_by(node), node.B and "B" or node.W and "W"
    if stones ~= "" and moves[1] then return nil, "the record lays stones after its first move" end
    if stones ~= "" then setup[#setup + 1] = stones end
    if not moves[1] then starter = colour or first(node, "PL") or starter end
    if colour then moves[#moves + 1] = ";" .. property(colour, { first(node, colour) or "" }) end
  end
  local komi, fault = komi_of(nodes[1])
  if fault then return nil, fault end
  if komi and komi ~= scoring.komi(game) then setup[#setup + 1] = "KM[" .. komi .. "]" end
  if starter and seat_of(game, starter) ~= game.mover then setup[#setup + 1] = "PL[" .. starter .. "]" end
  return table.concat(setup, ";"), table.concat(moves)
end

local function objection_to_tree(game, root, rest)
  if game.turns > 0 or rest:find("%(%s*;") then return "another game begins here; play or load each by itself" end
  if tonumber(first(root, "GM") or 1) ~= 1 then return "the record is not of a game of Go" end
  if root.SZ and size_of(root) ~= game.options.size then
    return ("the record is for another board; `load` it, or play with `--set size=%s`"):format(size_of(root))
  end
end

---A whole tree is read at once, and leaves its moves to be read one by one.
local function read_tree(game, text)
  local nodes, rest = sgf_text.main_line(text)
  if not nodes then return false, text end
  local objection = objection_to_tree(game, nodes[1], rest)
  if objection then return nil, objection end
  lay_handicap(nodes)
  local setup, moves = sort_nodes(game, nodes)
  if not setup then return nil, moves end
  return setup ~= "" and { position = setup }, moves .. rest
end

local function read(game, text)
  if text:find("^%(%s*;") then return read_tree(game, text) end
  local colour, point, after = text:match("^;%s*([BW])%[(.-)%]()")
  if not colour then return end
  local seat = seat_of(game, colour)
  if seat ~= game.mover then return nil, ("the record has a move of %s's out of turn"):format(seat.title) end
  local cell = cell_of(game, point)
  if cell then return { "place", cell }, text:sub(after) end
  if point == "" or point == "tt" then return { "pass" }, text:sub(after) end
  return nil, ("the record has a move on `%s`, which is not on the board"):format(point)
end

---A game that was counted, and whose record leaves the last passes out, stays open for the dead stones to be taken.
local function result_given(nodes)
  local result, last = (first(nodes[1], "RE") or ""):upper(), nodes[#nodes]
  if result == "0" or result == "DRAW" or result == "JIGO" then return "draw" end
  local point = first(last, "B") or first(last, "W")
  local winner, how = result:match("^([BW])%+(.?)")
  local is_settled = winner and (how:find("[RTF]") or point == "" or point == "tt")
  return is_settled and (winner == "B" and "black" or "white") or nil
end

local function game_for(_, text)
  local nodes = sgf_text.main_line(text:sub(text:find("%(%s*;") or #text + 1))
  if not nodes then return nil, "this is no SGF record, or it is cut short" end
  local root = nodes[1]
  local komi = komi_of(root)
  local play = "go --set size=" .. size_of(root) .. (komi and " --set komi=" .. komi or "")
  return first(root, "HOUSERULES") or play, result_given(nodes)
end

local function result_of(game, record)
  local winner = game.winners[1]
  if not winner then return "0" end
  if record.resigned then return colour_of(game, winner) .. "+R" end
  local black, white = scoring.points(game)
  local is_counted = record.moves[1] and record.moves[#record.moves].written[1] == "pass"
  return colour_of(game, winner) .. "+" .. (is_counted and ("%g"):format(math.abs(black - white)) or "")
end

local function write(game, record)
  local size = game.columns == game.rows and game.columns or game.columns .. ":" .. game.rows
  local result = game.winners and { result_of(game, record) } or {}
  local root = ("(;GM[1]FF[4]CA[UTF-8]SZ[%s]KM[%g]"):format(size, scoring.komi(game))
  local lines = { root .. property("RE", result) .. property("HOUSERULES", { record.play }) .. record.position }
  for _, move in ipairs(record.moves) do
    local name, cell = table.unpack(move.written, 1, 2)
    if name ~= "place" and name ~= "pass" then
      return nil, ("SGF has no way to write this game's `%s`; `save` and `record` keep it"):format(name)
    end
    lines[#lines + 1] = ";" .. property(colour_of(game, move.seat), { cell and point_of(game, cell) or "" })
  end
  return table.concat(lines, "\n") .. ")\n"
end

part {
  notation = read,
  record = {
    extension = "sgf",
    write = write,
    game_for = game_for,
    read_position = read_position,
    write_position = write_position,
  },
}
