rule {
  name = "arms-control",
  help = "No nukes in the first rounds.",
  harmless_to = { "dead-board" },
  options = { calm_rounds = option(3, { help = "For how many rounds no nuke is played." }) },
  forbid = {
    nuke = function(game, centre)
      if game.round <= game.options.calm_rounds then return "it is too early for nukes" end
    end,
  },
}
