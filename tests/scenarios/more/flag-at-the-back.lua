rule {
  name = "flag-at-the-back",
  forbid = {
    place = function(game, kind, cell) return kind == "flag" and cell.row ~= game.mover.back_row and "too far out" end,
  },
}
