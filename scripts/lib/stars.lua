-- The star points of a board for Go or Gomoku, of any size.
local stars = {}

---@param line integer # counted from 1
---@param lines integer
---@return "side"|"middle"|nil
local function star_line(line, lines)
  local from_edge = lines >= 12 and 4 or 3
  if 2 * line == lines + 1 then return "middle" end
  if lines >= 7 and (line == from_edge or line == lines + 1 - from_edge) then return "side" end
end

---A function for a board's `dots`. Only a large board has them half way along its sides.
---@param column integer
---@param row integer
---@param columns integer
---@param rows integer
---@return boolean
function stars.is_star(column, row, columns, rows)
  local across, up = star_line(column, columns), star_line(row, rows)
  return across ~= nil and up ~= nil and (across == up or math.min(columns, rows) >= 17)
end

return stars
