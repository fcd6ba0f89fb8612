-- Ends a game that nobody can win any more, without making the seats fill the board first.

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

local function has_room_for_line(game)
  for row = 0, game.rows do
    for column = 1, game.columns do
      local start = game:cell(column, row)
      for _, way in ipairs(start and WAYS or {}) do
        if can_become_line(start, way, game.options.line) then return true end
      end
    end
  end
  return false
end

rule {
  name = "dead-board",
  help = "The game is a draw as soon as no seat can ever make a line.",
  -- Other rules may clear a wreck, or move or convert a circle.
  only_with = {
    "nuke", "cheap-nuke", "smiley", "reverser", "alliance", "copycat", "double-move", "freeze", "landmine", "laser",
    "shield", "sniper", "spyglass", "steal", "time-bomb",
    "arms-control", "auction", "draft", "events", "market", "simultaneous", "torus",
  },
  standstill = function(game)
    if not has_room_for_line(game) then game:tie("no seat can make a line any more") end
  end,
}
