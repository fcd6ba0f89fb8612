-- For sound-plots: a special move that is worth several turns.
special {
  name = "gold-mine",
  price = 6,
  apply = function(game) game.mover.vars.points = game.mover.vars.points + 18 end,
}
