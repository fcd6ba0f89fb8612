rule {
  name = "no-winning",
  ensure = function(game) return game.winners and game.winners[1] == game.mover and "nobody may win yet" end,
}
