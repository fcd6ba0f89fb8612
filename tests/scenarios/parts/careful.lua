special {
  name = "careful",
  args = { arg.cell("from"):mine(), arg.cell("to"):empty() },
  apply = function(_, from, to) from.piece:move(to) end,
  ensure = function(game, from, to)
    assert(from.empty and game.move.name == "careful" and not game.mover:holds("careful"))
    if to.owner ~= game.mover then return "the piece would not stay on %s", to end
  end,
}
