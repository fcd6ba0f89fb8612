special {
  name = "nuke",
  price = 3,
  picture = "specials/nuke.svg",
  help = "Wrecks a 3×3 area, whatever protects it.",
  harmless_to = { "dead-board" },
  args = { arg.cell("centre") },
  area = function(_, centre) return centre:area(1) end,
  check = function(game, centre)
    if #centre:area(1) <= #game.directions then return "the blast must lie wholly on the board" end
  end,
  apply = function(game, centre)
    game:say("%s nukes the area around %s", game.mover, centre)
    for _, cell in ipairs(centre:area(1)) do game:destroy(cell) end
  end,
}
