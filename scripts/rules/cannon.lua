rule {
  name = "cannon",
  help = "Two cannons for each army: one fells whatever is three cells away, and goes back to the reserve.",
  needs = {
    games = { "stratego" },
    not_games = { "stratego-waterloo", "aviation" },
    reason = "it is for Stratego games that have no guns of their own",
  },
}

-- After `needs`, which must refuse before any move is declared twice.
require "games.stratego.reserve"

piece {
  name = "cannon",
  symbol = "C",
  picture = "army/cannon.svg",
  help = "Steps, never attacks by moving, and falls to any attacker.",
  count = 2,
  hidden = true,
  tags = { "defenceless", "peaceful" },
  moves = { step("orthogonal") },
}

move {
  name = "fire",
  help = "A cannon fells a piece exactly three cells in line, over empty cells or lake.",
  args = {
    arg.cell("from"):mine():kind("cannon"),
    arg.cell("target"):reached_from("from", slide("orthogonal"):range(3, 3):over("terrain"):only_capturing()),
  },
  apply = function(game, from, target)
    local cannon = from.piece
    cannon:reveal()
    target.piece:reveal()
    game:say("%s at %s fells %s at %s, and goes back to the reserve", cannon, from, target.piece, target)
    cannon:remove()
    game.mover:pile("army"):add("cannon")
    game:destroy(target)
  end,
}
