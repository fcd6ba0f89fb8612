local open_cell = arg.cell("cell"):empty():unprotected()

for _, kind in ipairs { "circle", "square", "cross" } do
  move {
    name = kind,
    help = "Draws a " .. kind .. ".",
    main = kind == "circle",
    args = { open_cell },
    apply = function(game, cell) game:put(cell, game.mover, kind) end,
  }
end

move {
  name = "arrow",
  help = "Draws an arrow, facing n, ne, e, se, s, sw, w or nw.",
  args = { open_cell, arg.direction("facing") },
  apply = function(game, cell, facing) game:put(cell, game.mover, "arrow", { facing = facing }) end,
}

local function is_seen_by(seat, kind, cell, ...)
  for _, direction in ipairs { ... } do
    local watcher = cell:first_piece(direction)
    if watcher and watcher.owner == seat and watcher.kind == kind then return true end
  end
  return false
end

check {
  name = "line-of-sight",
  help = "An arrow is destroyed only by a seat whose square sees it along a row or column, or whose cross diagonally.",
  refuse = function(game, cell)
    if not cell.piece or cell.piece.kind ~= "arrow" then return end
    if is_seen_by(game.mover, "square", cell, "n", "e", "s", "w") then return end
    if is_seen_by(game.mover, "cross", cell, "ne", "se", "sw", "nw") then return end
    return ("no square or cross of %s's has a line of sight to the arrow at %s"):format(game.mover, cell)
  end,
}

move {
  name = "destroy",
  help = "Scribbles out another seat's piece.",
  args = { arg.cell("cell"):enemy():unprotected() },
  check = { "line-of-sight" },
  apply = function(game, cell)
    game:say("%s destroys %s at %s", game.mover, cell.piece, cell)
    game:destroy(cell)
  end,
}
