local function wrecks_around(centre)
  local wrecks = {}
  for _, cell in ipairs(centre:area(1)) do
    if cell.piece and cell.piece.kind == "wreck" then wrecks[#wrecks + 1] = cell.piece end
  end
  return wrecks
end

special {
  name = "bulldozer",
  price = 1,
  picture = "specials/bulldozer.svg",
  help = "Clears the wrecks from a 3×3 area.",
  needs = { pieces = { "wreck" }, reason = "there would be nothing to clear" },
  args = { arg.cell("centre") },
  check = function(game, centre)
    if #wrecks_around(centre) == 0 then return "there is no wreck in that area" end
  end,
  apply = function(game, centre)
    game:say("%s clears the wrecks around %s", game.mover, centre)
    for _, wreck in ipairs(wrecks_around(centre)) do wreck:remove() end
  end,
}
