-- Reads a drawn layout: the seat's home, front row first, with a symbol or a name for each piece and `.` for none.
local layout = {}

-- Longer lines are refused unread, since matching patterns in them is bounded.
local LONGEST_LINE = 1000

---@param word string
---@return string
local function fold(word)
  return (word:lower():gsub("[_ ]", "-"))
end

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

---Every way of writing the kinds in the seat's army.
---@param game Game
---@param seat Seat
---@return table<string, Kind>
local function spellings(game, seat)
  local kinds = {}
  for _, kind in ipairs(game:kinds()) do
    if kind.counts[seat] > 0 or seat:pile("army"):count(kind.name) > 0 then
      for _, word in ipairs { kind.letter, kind.symbol, kind.title, kind.name } do kinds[fold(word)] = kind end
    end
  end
  return kinds
end

---The lines that draw something, each with its number and its words.
---@param text string
---@return { number: integer, words: string[] }[]?, string?, integer?
local function drawn_lines(text)
  local lines, start, number = {}, 1, 0
  while start <= #text do
    local stop = text:find("\n", start, true) or #text + 1
    number = number + 1
    if stop - start > LONGEST_LINE then return nil, "this line is too long for a layout", number end
    local line, words = text:sub(start, stop - 1), {}
    line = line:sub(1, (line:find("#", 1, true) or 0) - 1):gsub("\u{a0}", " ")
    for word in line:gmatch("[^%s,;]+") do words[#words + 1] = word end
    if words[1] then lines[#lines + 1] = { number = number, words = words } end
    start = stop + 1
  end
  return lines
end

---Says which kinds a layout has too many or too few of.
---@param seat Seat
---@param drawn table<string, integer>
---@return string
local function miscounts(seat, drawn)
  local army, faults = seat:pile("army"), {}
  for _, item in ipairs(army:items()) do drawn[item] = drawn[item] or 0 end
  for name, count in pairs(drawn) do
    if count ~= army:count(name) then
      faults[#faults + 1] = ("%s: %d drawn, %d to place"):format(name, count, army:count(name))
    end
  end
  return "the layout is miscounted (" .. table.concat(faults, "; ") .. ")"
end

---The `place` moves that a layout stands for; or nil, a complaint, and the line at fault.
---@param game Game
---@param text string
---@return Written[]?, string?, integer?
function layout.read(game, text)
  local seat, lines, complaint, at = game.mover, drawn_lines(text)
  if not lines then return nil, complaint, at end
  local rows, kinds, army = home_rows(game, seat), spellings(game, seat), seat:pile("army")
  if #lines ~= #rows then
    local last = lines[math.min(#lines, #rows + 1)]
    return nil, ("the layout has %d rows, and the home has %d"):format(#lines, #rows), last and last.number
  end
  local moves, drawn, surplus_line, has_room = {}, {}, nil, false
  for depth, line in ipairs(lines) do
    if #line.words ~= #rows[depth] then
      return nil, ("this row has %d cells, and the home's has %d"):format(#line.words, #rows[depth]), line.number
    end
    for index, word in ipairs(line.words) do
      local cell, kind = rows[depth][index], kinds[fold(word)]
      local is_open = cell and cell.empty and cell:inside("home", seat)
      if word == "." then
        has_room = has_room or is_open
      elseif not kind then
        return nil, ("`%s` is no piece of this army; `rules` lists their symbols"):format(word), line.number
      elseif not is_open then
        return nil, ("the %s is on %s, which is taken or not home"):format(kind.name, cell or "a hole"), line.number
      else
        drawn[kind.name] = (drawn[kind.name] or 0) + 1
        if drawn[kind.name] > army:count(kind.name) then surplus_line = surplus_line or line.number end
        table.insert(moves, kind.name == "flag" and 1 or #moves + 1, { "place", kind.name, cell })
      end
    end
  end
  if surplus_line or has_room and #moves < army:count() then
    return nil, miscounts(seat, drawn), surplus_line or lines[#lines].number
  end
  return moves
end

return layout
