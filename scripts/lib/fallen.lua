-- In a war game a destroyed piece falls: it goes to its owner's pile `lost`.
pile { name = "lost", each_seat = true, holds = "kinds" }

part {
  wrap = {
    destroy = function(_, inner, cell)
      local piece = cell.piece
      if piece and piece.owner then
        local lost = piece.owner:pile("lost")
        if lost.open then piece:reveal() end
        lost:add(piece.kind)
      end
      inner(cell)
    end,
  },
}
