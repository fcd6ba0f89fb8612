piece { name = "circle", symbol = "○", letter = "O", picture = "ink/circle.svg", help = "A line of them wins." }

piece {
  name = "square",
  symbol = "□",
  letter = "S",
  picture = "ink/square.svg",
  help = "Protects the four cells beside it. You can destroy an arrow that it attacks.",
  protects = { step("orthogonal") },
  attacks = { slide("orthogonal") }, -- its line of sight to an arrow
}

piece {
  name = "cross",
  symbol = "✕",
  letter = "X",
  picture = "ink/cross.svg",
  help = "Protects the four cells at its corners. You can destroy an arrow that it attacks.",
  protects = { step("diagonal") },
  attacks = { slide("diagonal") },
}

piece {
  name = "arrow",
  symbol = "↑",
  letter = "A",
  picture = "ink/arrow.svg",
  help = "Protects the cell that it faces, and is destroyed only if a square or a cross attacks it.",
  values = { facing = "n" },
  shows = "facing",
  protects = { step("facing") },
}

piece { name = "wreck", symbol = "▒", letter = "#", picture = "ink/wreck.svg", help = "A scribbled-out cell." }
