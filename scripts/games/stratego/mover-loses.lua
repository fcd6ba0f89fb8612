-- Only the seat to move is tested, and its team loses with it.
part {
  wrap = {
    test_stuck = function(game)
      local mover = game.mover
      if not game:ends_by("cannot-move") or game:can_move(mover) then return end
      for _, seat in ipairs(game.seats) do
        if not seat:opposes(mover) then game:eliminate(seat, mover.title .. " cannot move") end
      end
    end,
  },
}
