-- For sound-plots: of two kinds to build, one pays nothing.
rule { name = "unused-piece", seat_vars = { has_built = false } }

piece { name = "mill" }
piece { name = "hut" }

move {
  name = "build",
  args = { arg.cell("plot"):empty(), arg.choice("kind", { "mill", "hut" }) },
  precheck = function(game)
    if game.mover.vars.has_built then return "a seat builds once" end
  end,
  apply = function(game, plot, kind)
    game.mover.vars.has_built = true
    game.mover.vars.points = game.mover.vars.points + (kind == "mill" and 14 or 0)
    game:put(plot, game.mover, kind)
  end,
}
