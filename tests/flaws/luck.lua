-- For sound-plots: one large die at the end outweighs all else.
rule {
  name = "luck",
  after = {
    claim = function(game)
      local ann, bob = table.unpack(game.seats)
      if ann.turns + bob.turns >= 14 then ann.vars.points = ann.vars.points + game:roll(601) - 301 end
    end,
  },
}
