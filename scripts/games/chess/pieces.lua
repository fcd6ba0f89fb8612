-- Each piece attacks wherever its moves can take, and so does any kind that a variant adds.
-- A piece that is tagged `slight` cannot mate with only a king to help it.

local function pictures(name)
  return { white = ("chess/white-%s.svg"):format(name), black = ("chess/black-%s.svg"):format(name) }
end

local function officer(name, symbol, letter, help, worth, pattern, tags)
  piece {
    name = name, symbol = symbol, letter = letter, help = help, worth = worth, tags = tags,
    picture = pictures(name),
    moves = { pattern:capturing() },
    attacks = "moves",
  }
end

piece {
  name = "king", symbol = "♚", letter = "K", help = "Steps any way. It castles by moving two cells towards a rook.",
  picture = pictures("king"),
  moves = { step("any"):capturing() },
  manoeuvres = { castling = slide("sideways"):range(2, 2):from("throne"):unmoved() },
  attacks = "moves",
  worth = 0, -- it is never traded
  tags = { "slight" },
}

officer("queen", "♛", "Q", "Slides any way.", 2.4, slide("any"))
officer("rook", "♜", "R", "Slides along rows and columns.", 1.25, slide("orthogonal"))
officer("bishop", "♝", "B", "Slides diagonally.", 0.82, slide("diagonal"), { "slight" })
officer("knight", "♞", "N", "Leaps two cells one way and one the other.", 0.78, leap(1, 2), { "slight" })

piece {
  name = "pawn", symbol = "♟", letter = "P", help = "Steps forward, or two cells at first, and takes diagonally.",
  picture = pictures("pawn"),
  moves = {
    step("forward"),
    slide("forward"):range(2, 2):from("pawn_row"),
    step("forward-diagonal"):only_capturing(),
  },
  manoeuvres = { en_passant = step("forward-diagonal"):from("fifth_row") },
  attacks = "moves",
  worth = 0.25,
}
