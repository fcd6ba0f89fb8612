rule { name = "lenient", waive = { "safe-castling", "repetition", "fifty-moves", "material" } }
