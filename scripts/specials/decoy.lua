piece {
  name = "decoy", symbol = "◌", letter = "D", hidden = true, picture = "ink/decoy.svg",
  help = "It makes no line.",
}

local function open_cell(name) return arg.cell(name):empty():unprotected() end

special {
  name = "decoy",
  price = 2,
  picture = "specials/decoy.svg",
  help = "Draws two circles, at most two cells apart. The second is a decoy, and only you know which that is.",
  needs = { pieces = { "circle" } },
  harmless_to = { "dead-board" },
  args = { open_cell("real"):secret(), open_cell("fake"):within(2, "real"):secret() },
  apply = function(game, real, fake)
    -- The order in which they are drawn and named must not tell them apart.
    local cells = { real, fake }
    table.sort(cells)
    for _, cell in ipairs(cells) do
      local drawn = game:put(cell, game.mover, cell == real and "circle" or "decoy")
      if cell == fake then drawn:disguise("circle") end
    end
    game:say("%s draws circles on %s and %s", game.mover, cells[1], cells[2])
  end,
}
