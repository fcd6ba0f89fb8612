local function hosts(game)
  local cells = {}
  for _, piece in ipairs(game:pieces()) do
    if piece.has_virus then cells[#cells + 1] = piece.cell end
  end
  return cells
end

local function spread(game)
  for _, host in ipairs(hosts(game)) do -- listed beforehand, so a piece that catches it now lasts for a round
    for _, cell in ipairs(host:beside()) do
      if cell.owner then cell.piece.has_virus = true end
    end
    game:say("the virus at %s destroys its host", host)
    game:destroy(host)
  end
end

special {
  name = "virus",
  price = 3,
  picture = "specials/virus.svg",
  help = "Infects a piece. As each round ends, the virus spreads to the pieces beside it, and destroys its host.",
  harmless_to = { "dead-board" },
  piece_vars = { has_virus = public() },
  args = { arg.cell("target"):occupied() },
  check = function(game, target) return not target.owner and "only a seat's piece can be infected" end,
  apply = function(game, target) target.piece.has_virus = true end,
  on = { round_end = spread },
  status = function(game) return hosts(game)[1] and "the virus is at " .. table.concat(hosts(game), ", ") end,
}
