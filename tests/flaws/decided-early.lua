-- For sound-plots: a toss after the second move gives one seat a lead that is hardly ever lost.
rule {
  name = "decided-early",
  after = {
    claim = function(game)
      if #game:pieces() ~= 2 then return end
      local lucky = game.seats[game:roll(2)]
      lucky.vars.points = lucky.vars.points + 13
    end,
  },
}
