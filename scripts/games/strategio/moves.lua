require "sight"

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
