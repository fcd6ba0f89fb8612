-- Three squares, one inside another, and the four lines that join their sides. Each line of three is a mill.
local board = { points = {}, links = {}, mills_through = {} }

local MILLS = {
  { "a1", "d1", "g1" }, { "b2", "d2", "f2" }, { "c3", "d3", "e3" }, { "a4", "b4", "c4" },
  { "e4", "f4", "g4" }, { "c5", "d5", "e5" }, { "b6", "d6", "f6" }, { "a7", "d7", "g7" },
  { "a1", "a4", "a7" }, { "b2", "b4", "b6" }, { "c3", "c4", "c5" }, { "d1", "d2", "d3" },
  { "d5", "d6", "d7" }, { "e3", "e4", "e5" }, { "f2", "f4", "f6" }, { "g1", "g4", "g7" },
}

for _, mill in ipairs(MILLS) do
  table.insert(board.links, mill)
  for _, name in ipairs(mill) do
    local column, row = ("abcdefg"):find(name:sub(1, 1)), tonumber(name:sub(2))
    board.points[name] = { column, row }
    board.mills_through[name] = board.mills_through[name] or {}
    table.insert(board.mills_through[name], mill)
  end
end

return board
