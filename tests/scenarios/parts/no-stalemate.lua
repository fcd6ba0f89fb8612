rule {
  name = "no-stalemate",
  vars = { could_move = 0 },
  ensure = function(game) return not game:can_move(game.mover.next) and "the next seat needs a move" end,
  after = { any = function(game) game.vars.could_move = game:can_move(game.mover.next) end },
}
