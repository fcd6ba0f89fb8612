-- Ends a game that nobody can win any more, without making the seats fill the board first.
-- A script is harmless to it if it never clears a cell, and never moves or converts a circle.

local WAYS = { "e", "ne", "n", "nw" }

---Whether a line from this cell has only empty cells and one seat's circles. Any other piece can only become a wreck.
---Protection does not count, since a special move that nobody knows of may yet remove it.
local function can_become_line(start, way, length)
  local cell, builder = start, nil
  for place = 1, length do
    if not cell or cell.blocked or place > 1 and cell == start then return false end
    local piece = cell.piece
    if piece then
      builder = builder or piece.owner
      if piece.kind ~= "circle" or not builder or piece.owner ~= builder or not builder.playing then return false end
    end
    cell = cell:step(way)
  end
  return true
end

---A line that is spoilt stays spoilt, so the search goes on from the start of the one that it found last time.
local function has_room_for_line(game)
  local vars, length = game.vars, game.options.line
  if vars.open_line_start and can_become_line(vars.open_line_start, vars.open_line_way, length) then return true end
  local cells, last, skipped = game:cells(), vars.open_line_start, 0
  while last and cells[skipped + 1] ~= last do skipped = skipped + 1 end
  for count = 0, #cells - 1 do
    local start = cells[(skipped + count) % #cells + 1]
    for _, way in ipairs(WAYS) do
      if can_become_line(start, way, length) then
        vars.open_line_start, vars.open_line_way = start, way
        return true
      end
    end
  end
  return false
end

ending {
  name = "dead-board",
  help = "The game is a draw as soon as no seat can ever make a line.",
  vars = { open_line_start = public(), open_line_way = public() },
  hopeless = function(game) return not has_room_for_line(game) and "no seat can make a line any more" end,
}
