local function wins(game) return game.winners ~= nil and game.winners[1] == game.mover end

rule {
  name = "must-win",
  forbid = {
    place = function(game, cell)
      if game:try(game.move.written, wins) then return end
      for _, other in ipairs(game:cells()) do
        if other ~= cell and game:try({ "place", other }, wins) then return "%s would win", other end
      end
    end,
  },
  promising = function(game)
    local moves = game:moves()
    for _, written in ipairs(moves) do
      written.score = game:try(written, function() return wins(game) and 1 or math.random() / 100 end)
    end
    return moves
  end,
  status = function(game) return game:try({ "place", "b2" }) and "the centre is free" end,
}
