-- The line of sight that it takes to destroy an arrow.

-- The kind that can see an arrow from each direction.
local WATCHERS = {
  n = "square", e = "square", s = "square", w = "square",
  ne = "cross", se = "cross", sw = "cross", nw = "cross",
}

---The mover's nearest piece that would see the cell from that way, were there nothing between.
local function watcher(game, cell, way)
  for _, beyond in ipairs(cell:ray(way)) do
    if beyond.owner == game.mover and beyond.piece:is(WATCHERS[way]) then return beyond.piece end
  end
end

local function obstacles(game, cell)
  local found = {}
  for _, way in ipairs(game.directions) do
    local piece, blocker = watcher(game, cell, way), cell:first_piece(way)
    if piece and blocker and blocker ~= piece then
      found[#found + 1] = ("%s at %s blocks your %s at %s"):format(blocker, blocker.cell, piece.kind, piece.cell)
    end
  end
  if found[1] then return table.concat(found, ", and ") end
  return "it takes a square in its row or column, or a cross on one of its diagonals"
end

check {
  name = "line-of-sight",
  help = "An arrow is destroyed only by a seat whose square sees it along a row or column, or whose cross diagonally.",
  refuse = function(game, cell)
    local piece = cell.piece
    if piece and piece.kind == "arrow" and not cell:attacked_by(game.mover) then
      -- `obstacles(game, cell)` is called only if somebody reads the refusal.
      return "none of your squares or crosses has a line of sight to that arrow: %s", obstacles, cell
    end
  end,
}

part {
  describe = function(_, cell)
    if not cell.piece or cell.piece.kind ~= "arrow" then return end
    local watchers = {}
    for _, piece in ipairs(cell:attackers()) do
      if piece.owner ~= cell.owner then watchers[#watchers + 1] = ("%s at %s"):format(piece, piece.cell) end
    end
    return watchers[1] and "in the line of sight of " .. table.concat(watchers, ", ") or "in no rival's line of sight"
  end,
}
