local function is_on(path, cell)
  for _, earlier in ipairs(path) do
    if earlier == cell then return true end
  end
end

---Gives the cells that may come next, and whether the path may end here.
local function next_cells(game, path)
  if #path == game.options.snake_length then return {}, true end
  local cells = {}
  for _, cell in ipairs(path[1] and path[#path]:beside() or game:cells()) do
    if cell.empty and not is_on(path, cell) and not game:refuses("protection", cell) then cells[#cells + 1] = cell end
  end
  return cells, true
end

special {
  name = "snake",
  price = 10,
  picture = "specials/snake.svg",
  help = "Draws circles along a short path of open cells, each beside the one before.",
  needs = { pieces = { "circle" }, checks = { "protection" }, reason = "it draws circles on open cells" },
  options = { snake_length = option(3, { min = 1, help = "How many cells a snake may have." }) },
  args = { arg.path("path", next_cells) },
  apply = function(game, path)
    for _, cell in ipairs(path) do game:put(cell, game.mover, "circle") end
  end,
}
