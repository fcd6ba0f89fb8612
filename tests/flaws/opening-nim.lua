-- Whoever takes the last stone wins, so just one first move does.
define { name = "nim", seats = { "ann", "bob" }, vars = { stones = 17 } }

move {
  name = "take",
  args = { arg.number("stones", 1, 4) },
  check = function(game, stones)
    if stones > game.vars.stones then return "there are not so many" end
  end,
  apply = function(game, stones)
    game.vars.stones = game.vars.stones - stones
    if game.vars.stones == 0 then game:win(game.mover, "the last stone") end
  end,
}
