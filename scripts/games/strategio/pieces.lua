piece { name = "circle", symbol = "○", letter = "O", help = "A line of them wins." }

piece {
  name = "square",
  symbol = "□",
  letter = "S",
  help = "Protects the four cells beside it. What it attacks is in its line of sight.",
  protects = { step("orthogonal") },
  attacks = { slide("orthogonal") }, -- its line of sight to an arrow
}

piece {
  name = "cross",
  symbol = "✕",
  letter = "X",
  help = "Protects the four cells at its corners. What it attacks is in its line of sight.",
  protects = { step("diagonal") },
  attacks = { slide("diagonal") },
}

piece {
  name = "arrow",
  symbol = "↑",
  letter = "A",
  help = "Protects the cell that it faces, and is destroyed only in the line of sight of a square or a cross.",
  values = { facing = "n" },
  shows = "facing",
  protects = { step("facing") },
}

piece { name = "wreck", symbol = "▒", letter = "#", help = "A scribbled-out cell." }
