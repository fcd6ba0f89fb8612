rule {
  name = "capture-go",
  help = "In Go, the first seat to take a stone wins.",
  rules = "If both seats pass before that, the game is counted as usual.",
  needs = { games = { "go" } },
  options = { captures = option(1, { min = 1, help = "How many stones a seat must take." }) },
}

ending {
  name = "captures",
  help = "A seat that has taken enough stones wins.",
  seat_vars = { stones_lost = 0 },
  on = {
    destroyed = function(game, stone)
      local loser = stone.owner
      if not loser then return end
      loser.vars.stones_lost = loser.vars.stones_lost + 1
      if loser.vars.stones_lost >= game.options.captures then game:win(loser.next, "enough stones are taken") end
    end,
  },
}
