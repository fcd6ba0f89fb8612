local shop = require "lib.shop"

shop.stay_open()

rule {
  name = "market",
  help = "The shop stays open, and each seat earns a credit each round.",
  rules = "In your turn you may `buy` before you move, unseen by the others.",
  harmless_to = { "dead-board" },
  options = { market_income = option(1, { min = 0, help = "The credits that a seat earns when a round ends." }) },
  on = {
    round_end = function(game)
      for _, seat in ipairs(game.seats) do seat.credits = seat.credits + game.options.market_income end
    end,
  },
}
