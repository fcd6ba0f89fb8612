-- For sound-plots: a win needs a margin that good play seldom allows.
rule {
  name = "draws",
  after = {
    claim = function(game)
      local ann, bob = table.unpack(game.seats)
      local is_close = math.abs(ann.vars.points - bob.vars.points) < 9
      if game.vars.turns_left == 1 and is_close then ann.vars.points = bob.vars.points end
    end,
  },
}
