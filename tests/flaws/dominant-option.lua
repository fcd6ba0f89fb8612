-- For sound-plots: an ordinary move that each seat may make once, and must to keep up.
rule { name = "dominant-option", seat_vars = { has_harvested = false } }

move {
  name = "harvest",
  precheck = function(game)
    if game.mover.vars.has_harvested then return "there is one harvest" end
  end,
  apply = function(game)
    game.mover.vars.has_harvested = true
    game.mover.vars.points = game.mover.vars.points + 18
  end,
}
