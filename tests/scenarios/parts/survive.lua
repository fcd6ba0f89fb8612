rule {
  name = "survive",
  ensure = function(game)
    local cell = game.move.args[1]
    if game.move.name == "place" and cell.owner ~= game.mover then return "the stone would not last" end
    if game:count() > 3 then return "four stones are too many" end
  end,
}
