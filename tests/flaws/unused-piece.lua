-- For sound-plots: of two kinds to build, one pays as well as the best plot, and the other pays nothing.
rule { name = "unused-piece" }

piece { name = "mill" }
piece { name = "hut" }

move {
  name = "build",
  args = { arg.cell("plot"):empty(), arg.choice("kind", { "mill", "hut" }) },
  apply = function(game, plot, kind)
    if kind == "mill" then game.mover.vars.points = game.mover.vars.points + 5 + game:roll(4) end
    game:put(plot, game.mover, kind)
  end,
}
