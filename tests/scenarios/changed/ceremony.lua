rule {
  name = "ceremony",
  wrap = {
    castle = function(_, inner, king, rook)
      inner(king, rook)
      rook.has_moved = false
    end,
    promote = function(_, inner, pawn) return inner(pawn, "knight") end,
  },
}
