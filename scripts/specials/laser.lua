local function beam(game, from, direction)
  local cells, cell = {}, from
  while cell and #cells < game.options.laser_length do
    table.insert(cells, cell)
    cell = cell:step(direction)
  end
  return cells
end

special {
  name = "laser",
  price = 2,
  picture = "specials/laser.svg",
  help = "Wrecks a short straight line: a cell, and those beyond it in one direction.",
  harmless_to = { "dead-board" },
  options = { laser_length = option(3, { min = 1, help = "How many cells a laser wrecks." }) },
  args = { arg.cell("from"), arg.direction("direction") },
  area = beam,
  apply = function(game, from, direction)
    game:say("%s fires a laser from %s to the %s", game.mover, from, direction)
    for _, cell in ipairs(beam(game, from, direction)) do game:destroy(cell) end
  end,
}
