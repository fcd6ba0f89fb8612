-- A path that may go on for ever, and may end anywhere.
local function onwards(game, path) return path[1] and path[#path]:beside() or { game:cell("a1") }, true end

special {
  name = "wander",
  args = { arg.path("route", onwards):secret() },
  apply = function(game, path) game:put(path[#path], game.mover, "stone") end,
}
