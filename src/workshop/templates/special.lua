-- A special move: bought in secret before play, and played
-- in place of a turn. The Lua reference has every key.
special {
  name = "NAME",
  price = 2,
  help = "Destroys a rival's piece, whatever protects it.",

  -- What the player chooses. Filters such as :enemy()
  -- narrow it, and word their own refusals.
  args = { arg.cell("target"):enemy() },

  -- Returns nothing to allow the move, or why it is refused.
  check = function(game, target)
    if target.row == game.rows then
      return "the top row is out of range"
    end
  end,

  -- Makes the move. Undo, saves and bots need nothing more.
  apply = function(game, target)
    game:say("%s destroys %s at %s",
      game.mover, target.piece, target)
    game:destroy(target)
  end,
}
