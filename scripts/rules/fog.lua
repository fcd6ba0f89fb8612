-- The core does the hiding: views, logs and bots all follow `sight`. A move that runs into something unseen spends
-- the turn, and shows the obstacle.
rule {
  name = "fog",
  help = "You see rival pieces only near your own.",
  options = { fog_range = option(2, { min = 0, help = "How many cells away a piece sees." }) },
  sight = function(game, seat)
    local own = {}
    for _, piece in ipairs(game:pieces(seat)) do own[#own + 1] = piece.cell end
    return game:around(own, game.options.fog_range)
  end,
}
