-- For sound-plots: one plot pays a prize, as the first move only.
rule {
  name = "opening",
  after = {
    claim = function(game, plot)
      local is_first = #game:pieces() == 1
      if is_first and plot == game:cell("a4") then game.mover.vars.points = game.mover.vars.points + 9 end
    end,
  },
}
