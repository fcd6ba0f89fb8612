piece {
  name = "fortress",
  symbol = "♜",
  picture = "ink/fortress.svg",
  letter = "F",
  help = "Covers four cells, and protects those beside it.",
  size = "2x2",
  protects = { step("orthogonal") },
}

special {
  name = "fortress",
  price = 3,
  picture = "specials/fortress.svg",
  help = "Builds a 2×2 fortress, from a cell up and to the right. It protects the cells beside it.",
  args = { arg.cell("corner"):room_for("fortress") },
  check = function(game, corner)
    for _, cell in ipairs(corner:footprint("fortress")) do
      local objection = game:refuses("protection", cell)
      if objection then return objection end
    end
  end,
  apply = function(game, corner) game:put(corner, game.mover, "fortress") end,
}
