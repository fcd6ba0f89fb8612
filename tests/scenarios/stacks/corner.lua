rule {
  name = "corner",
  after = { move = function(game, _, to) if to.name == "a1" then game:win(game.mover, "the corner") end end },
}
