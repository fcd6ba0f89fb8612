local blast = require "lib.blast"

special {
  name = "cheap-nuke",
  price = 1,
  picture = "specials/cheap-nuke.svg",
  help = "Tosses a coin: heads is a nuke, and tails is nothing.",
  harmless_to = { "dead-board" },
  args = { arg.cell("centre") },
  area = blast.area,
  check = blast.check,
  apply = function(game, centre)
    if game:coin() == "tails" then return game:say("tails: %s's cheap nuke is a dud", game.mover) end
    game:say("heads: %s nukes the area around %s", game.mover, centre)
    blast.strike(game, centre)
  end,
}
