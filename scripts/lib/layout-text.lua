-- A layout's file as lines of words.
local layout_text = {}

-- Longer lines are refused unread, since matching patterns in them is bounded.
local LONGEST_LINE = 1000

---How a file that `export` has written begins.
layout_text.HEADING = "# A layout, written by `export`."

---A line's words and, if a spreadsheet may have saved it, its cells, with `.` for a blank one.
---@alias LayoutLine { number: integer, words: string[], cells: string[]? }

---The form in which words are compared.
---@param word string
---@return string
function layout_text.fold(word)
  return (word:lower():gsub("[_ ]", "-"))
end

---@param line string
---@return string[]?
local function cells_of(line)
  local separator = line:match("[,;\t]")
  if not separator then return nil end
  local cells = csv(line, separator)
  for index, cell in ipairs(cells) do cells[index] = cell:match("^%s*(.*%S)") or "." end
  return cells
end

---@param number integer
---@param line string
---@return LayoutLine?
local function read_line(number, line)
  local content, words = line:sub(1, (line:find("#", 1, true) or 0) - 1):gsub("\u{a0}", " "), {}
  for word in content:gmatch('[^%s,;"]+') do words[#words + 1] = word end
  local is_empty_row = not words[1] and not line:find("#", 1, true) and line:find("[,;\t]")
  if words[1] or is_empty_row then return { number = number, words = words, cells = cells_of(content) } end
end

---The lines that are neither blank nor comments; or nil, a complaint, and the line at fault.
---A row of blank cells is among them, with no words.
---@param text string
---@return LayoutLine[]?, string?, integer?
function layout_text.lines(text)
  local lines, start, number = {}, 1, 0
  while start <= #text do
    local stop = text:find("\n", start, true) or #text + 1
    number = number + 1
    if stop - start > LONGEST_LINE then return nil, "this line is too long for a layout", number end
    lines[#lines + 1] = read_line(number, text:sub(start, stop - 1))
    start = stop + 1
  end
  return lines
end

return layout_text
