local shop = require "lib.shop"

special {
  name = "copycat",
  price = 2,
  picture = "specials/copycat.svg",
  help = "Turns into the last special move that was played openly, and uses up no turn.",
  free = true,
  vars = { copycat_model = public() },
  precheck = function(game)
    if not shop.find(game, game.vars.copycat_model) then return "no special move has been played openly yet" end
  end,
  apply = function(game)
    game:say("%s's copycat turns into %s", game.mover, game.vars.copycat_model)
    game.mover:grant(game.vars.copycat_model)
  end,
  after = {
    any = function(game)
      local move = game.move
      if move.special and not move.secret and move.name ~= "copycat" then game.vars.copycat_model = move.name end
    end,
  },
}
