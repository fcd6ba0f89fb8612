-- A layout's file as lines of words.
local layout_text = {}

-- Longer lines are refused unread, since matching patterns in them is bounded.
local LONGEST_LINE = 1000

---How a file that `export` has written begins.
layout_text.HEADING = "# A layout, written by `export`."

---@alias LayoutLine { number: integer, words: string[] }

---The form in which words are compared.
---@param word string
---@return string
function layout_text.fold(word)
  return (word:lower():gsub("[_ ]", "-"))
end

---The lines that are neither blank nor comments; or nil, a complaint, and the line at fault.
---@param text string
---@return LayoutLine[]?, string?, integer?
function layout_text.lines(text)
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

return layout_text
