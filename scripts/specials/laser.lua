special {
  name = "laser",
  price = 2,
  help = "Wrecks a short straight line: a cell, and those beyond it in one direction.",
  harmless_to = { "dead-board" },
  options = { laser_length = option(3, { min = 1, help = "How many cells a laser wrecks." }) },
  args = { arg.cell("from"), arg.direction("direction") },
  apply = function(game, from, direction)
    game:say("%s fires a laser from %s to the %s", game.mover, from, direction)
    local cell = from
    for _ = 1, game.options.laser_length do
      game:destroy(cell)
      cell = cell:step(direction)
      if not cell then break end
    end
  end,
}
