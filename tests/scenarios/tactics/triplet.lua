special {
  name = "triplet",
  help = "Draws three circles in a row.",
  args = { arg.cell("start"):empty():unprotected(), arg.direction("way") },
  check = function(_, start, way)
    local ray = start:ray(way)
    if not (ray[2] and ray[1].empty and ray[2].empty) then return "there is no room" end
  end,
  apply = function(game, start, way)
    local ray = start:ray(way)
    for _, cell in ipairs { start, ray[1], ray[2] } do game:put(cell, game.mover, "circle") end
  end,
}
