-- A drawn layout: the seat's home, front row first, with a symbol or a name for each piece and `.` for none.
local layout_text = require "lib.layout-text"
local layout_words = require "lib.layout-words"

local layout = {}

local NEW_NUMBERING = "the numbering in which 10 is the marshal"
local OLD_NUMBERING = "the old numbering, in which 1 is the marshal"

---The rectangle around the seat's home, as rows from front to back. A cell that the board lacks is false.
---@param game Game
---@param seat Seat
---@return (Cell|false)[][]
local function home_rows(game, seat)
  local left, right, bottom, top = math.maxinteger, 0, math.maxinteger, 0
  for _, cell in ipairs(seat:cells("home")) do
    left, right = math.min(left, cell.column), math.max(right, cell.column)
    bottom, top = math.min(bottom, cell.row), math.max(top, cell.row)
  end
  local rows, forward = {}, seat.forward
  for row = bottom, top do
    for column = left, right do
      local depth = ({ n = top - row, s = row - bottom, e = right - column, w = column - left })[forward] + 1
      rows[depth] = rows[depth] or {}
      table.insert(rows[depth], game:cell(column, row) or false)
    end
  end
  return rows
end

---What a layout has on one cell: a kind, or nothing for a dot.
---@alias Drawing { cell: Cell|false, kind: Kind?, line: integer }

---A spreadsheet may save blank columns beyond the home's last.
---@param cells string[]
---@param width integer
---@return string[]
local function without_spare_blanks(cells, width)
  local last = #cells
  while last > width and cells[last] == "." do last = last - 1 end
  return table.move(cells, 1, last, 1, {})
end

---@param lines LayoutLine[]
---@param rows (Cell|false)[][]
---@param kinds Spellings
---@return Drawing[]?, string?, integer?
local function drawings(lines, rows, kinds)
  local drawn = {}
  for depth, line in ipairs(lines) do
    local words = layout_words.split(line.words, #rows[depth], kinds)
    if #words ~= #rows[depth] and line.cells then words = without_spare_blanks(line.cells, #rows[depth]) end
    if #words ~= #rows[depth] then
      return nil, ("this row has %d cells, and the home's has %d"):format(#words, #rows[depth]), line.number
    end
    for index, word in ipairs(words) do
      local kind = word ~= "." and kinds[layout_text.fold(word)] or nil
      if word ~= "." and not kind then
        return nil, ("`%s` is no piece of this army; `rules` lists their symbols"):format(word), line.number
      end
      drawn[#drawn + 1] = { cell = rows[depth][index], kind = kind, line = line.number }
    end
  end
  return drawn
end

---Says which kinds a layout has too many or too few of.
---@param army Pile
---@param counts table<string, integer>
---@return string
local function miscounts(army, counts)
  local faults = {}
  for _, item in ipairs(army:items()) do counts[item] = counts[item] or 0 end
  for name, count in pairs(counts) do
    if count ~= army:count(name) then
      faults[#faults + 1] = ("%s: %d drawn, %d to place"):format(name, count, army:count(name))
    end
  end
  return "the layout is miscounted (" .. table.concat(faults, "; ") .. ")"
end

---@param drawing Drawing
---@return nil, string, integer
local function disagreement(drawing)
  local cell, wanted = drawing.cell --[[@as Cell]], drawing.kind and "the " .. drawing.kind.name or "nothing"
  local complaint = "%s is taken by %s, and the layout has %s there; `lift %s` or `lift all` makes room"
  return nil, complaint:format(cell, cell.piece, wanted, cell), drawing.line
end

---The moves that place what is drawn. A piece that stands where it is drawn already is left there.
---@param seat Seat
---@param drawn Drawing[]
---@return Written[]?, string?, integer?
local function placements(seat, drawn)
  local army, moves, counts, left_out = seat:pile("army"), {}, {}, {}
  local surplus_line, has_room = nil, false
  for _, drawing in ipairs(drawn) do
    local cell, kind = drawing.cell, drawing.kind
    local is_home = cell and cell:inside("home", seat) and not cell.blocked
    local piece = cell and is_home and cell.piece
    if not kind then
      has_room = has_room or is_home and not piece
      if piece and piece.owner == seat then left_out[piece.kind] = drawing end
    elseif not is_home then
      return nil, ("the %s is on %s, which is not home"):format(kind.name, cell or "a hole"), drawing.line
    elseif not piece then
      counts[kind.name] = (counts[kind.name] or 0) + 1
      if counts[kind.name] > army:count(kind.name) then surplus_line = surplus_line or drawing.line end
      table.insert(moves, kind.name == "flag" and 1 or #moves + 1, { "place", kind.name, cell })
    elseif piece.owner ~= seat or piece.kind ~= kind.name then
      return disagreement(drawing)
    end
  end
  for name, drawing in pairs(left_out) do
    if (counts[name] or 0) > army:count(name) then return disagreement(drawing) end
  end
  if surplus_line or has_room and #moves < army:count() then
    return nil, miscounts(army, counts), surplus_line or drawn[#drawn].line
  end
  return moves
end

---Whether the lines have a 1 and no 10, as only the old numbering does.
---@param lines LayoutLine[]
---@return boolean
local function looks_old(lines)
  local numbers = {}
  for _, line in ipairs(lines) do
    for _, word in ipairs(line.words) do numbers[#numbers + 1] = word:find("^[%dBFSbfs.]+$") and word or nil end
  end
  local written = table.concat(numbers, " ")
  return written:find("1", 1, true) ~= nil and not written:find("10", 1, true)
end

---A spreadsheet saves an empty row of the home just as it does a spare one. Spare ones are dropped, the last first.
---@param lines LayoutLine[]
---@param depth integer
local function drop_spare_rows(lines, depth)
  for index = #lines, 1, -1 do
    if #lines > depth and not lines[index].words[1] then table.remove(lines, index) end
  end
end

---The `place` moves that a layout stands for; or nil, a complaint, and the line at fault.
---@param game Game
---@param text string
---@return Written[]?, string?, integer?
function layout.read(game, text)
  local seat, lines, unreadable, where = game.mover, layout_text.lines(text)
  if not lines then return nil, unreadable, where end
  local rows = home_rows(game, seat)
  drop_spare_rows(lines, #rows)
  if #lines ~= #rows then
    local last = lines[math.min(#lines, #rows + 1)]
    return nil, ("the layout has %d rows, and the home has %d"):format(#lines, #rows), last and last.number
  end

  local function read_as(kinds)
    local drawn, complaint, line = drawings(lines, rows, kinds)
    if not drawn then return { complaint = complaint, line = line } end
    local moves, fault, at = placements(seat, drawn)
    return { moves = moves, complaint = fault, line = at }
  end

  local shown = layout_words.as_shown(game, seat)
  local plain, new_kinds, old_kinds = read_as(shown), layout_words.numberings(shown)
  if plain.moves or not new_kinds then return plain.moves, plain.complaint, plain.line end
  local new, old = read_as(new_kinds), read_as(old_kinds)
  if new.moves and old.moves then
    return nil, ("the layout fits both %s and %s; write the pieces' names"):format(NEW_NUMBERING, OLD_NUMBERING)
  end
  if new.moves or old.moves then return new.moves or old.moves end
  if looks_old(lines) then return nil, ("%s (read in %s)"):format(old.complaint, OLD_NUMBERING), old.line end
  return nil, ("%s (read in %s)"):format(new.complaint, NEW_NUMBERING), new.line
end

---What the mover has placed, as a layout.
---@param game Game
---@return string
function layout.write(game)
  local seat, lines, width = game.mover, { layout_text.HEADING }, 0
  for _, piece in ipairs(game:pieces(seat)) do width = math.max(width, #piece.kind) end
  for _, row in ipairs(home_rows(game, seat)) do
    local words = {}
    for index, cell in ipairs(row) do
      local word = cell and cell.owner == seat and cell:inside("home", seat) and cell.piece.kind or "."
      words[index] = index < #row and word .. (" "):rep(width - #word) or word
    end
    lines[#lines + 1] = table.concat(words, " ")
  end
  return table.concat(lines, "\n") .. "\n"
end

return layout
