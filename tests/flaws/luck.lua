-- For sound-plots: one large die at the end outweighs all else.
rule {
  name = "luck",
  after = {
    claim = function(game)
      local ann = game.seats[1]
      if game.vars.turns_left == 1 then ann.vars.points = ann.vars.points + game:roll(601) - 301 end
    end,
  },
}
