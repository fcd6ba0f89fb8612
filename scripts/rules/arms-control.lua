rule {
  name = "arms-control",
  help = "No nukes in the first rounds.",
  options = { calm_rounds = 3 },
  forbid = {
    nuke = function(game, centre)
      if game.round <= game.options.calm_rounds then return "it is too early for nukes" end
    end,
  },
}
