-- The Smart Game Format as text: nodes, which hold properties, in a tree of variations.
local sgf_text = {}

---A node has a list of values under each property's name.
---@alias SgfNode table<string, string[]>

---The value whose opening bracket is at this place, and the place after it. Nil if it is never closed.
local function read_value(text, start)
  local place = text:find("[\\%]]", start)
  while place and text:sub(place, place) == "\\" do place = text:find("[\\%]]", place + 2) end
  if place then return text:sub(start + 1, place - 1):gsub("\\(.)", "%1"), place + 1 end
end

---The nodes of the main line of the tree that the text begins with, and the text after it. Nil if it is never closed.
---@param text string
---@return SgfNode[]?, string?
function sgf_text.main_line(text)
  local nodes, depth, is_main, place = {}, 0, true, 1
  local values -- those of the main line's latest property
  repeat
    local start, sign = text:match("()([();[%u])", place)
    if not start then return end
    place = start + 1
    if sign == "(" then
      depth = depth + 1
    elseif sign == ")" then
      depth = depth - 1
      is_main = false
    elseif sign == ";" then
      if is_main then nodes[#nodes + 1] = {} end
    elseif sign == "[" then
      local value, after = read_value(text, start)
      if not after then return end
      if is_main and values then table.insert(values, value) end
      place = after
    else
      local name = text:match("^%a+", start)
      values = {}
      if is_main and nodes[1] then nodes[#nodes][name:gsub("%l", "")] = values end
      place = start + #name
    end
  until depth == 0
  return nodes, text:sub(place)
end

---Such as `AB[cc][gg]`; nothing if there is no value.
---@param name string
---@param values string[]
---@return string
function sgf_text.property(name, values)
  local parts = {}
  for index, value in ipairs(values) do parts[index] = "[" .. value:gsub("[\\%]]", "\\%0") .. "]" end
  return parts[1] and name .. table.concat(parts) or ""
end

return sgf_text
