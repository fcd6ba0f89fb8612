mark {
  name = "landmine", symbol = "¤", letter = "*", visible = "owner", picture = "marks/landmine.svg",
  help = "It waits for a rival's piece.",
}

special {
  name = "landmine",
  price = 2,
  picture = "specials/landmine.svg",
  help = "Is laid in secret on an empty cell, and destroys the next rival piece that arrives there.",
  harmless_to = { "dead-board" },
  args = { arg.cell("cell"):empty():secret() },
  check = function(game, cell)
    if cell:marked("landmine", game.mover) then return "you have a mine there already" end
  end,
  apply = function(game, cell) cell:mark("landmine", game.mover) end,
  on = {
    enter = function(game, piece, cell)
      if not cell:marked("landmine") then return end
      for _, layer in ipairs(game.seats) do
        if layer:opposes(piece.owner) and cell:marked("landmine", layer) then
          game:say("%s sets off %s's landmine at %s", piece, layer, cell)
          cell:unmark("landmine", layer)
          return game:destroy(cell)
        end
      end
    end,
  },
}
