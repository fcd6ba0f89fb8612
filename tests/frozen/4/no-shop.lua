-- Credits with no shopping.
require("lib.shop").close("play")

rule { name = "no-shop", after = { any = function(game) game.mover.credits = game.mover.credits - 1 end } }
