-- Tags name the groups that the value table speaks of. All the infantry share one picture.
local function unit(name, symbol, rank, ...)
  local tags = { ... }
  piece {
    name = name, symbol = symbol, rank = rank, tags = tags, hidden = true,
    picture = ("army/%s.svg"):format(tags[1] == "infantry" and "infantry" or name),
    moves = { step("orthogonal") },
  }
end

for rank, name in ipairs { "battalion", "brigade", "division", "corps", "army" } do
  unit(name, "I" .. rank, rank, "infantry", "land-piece")
end

unit("aa-gun", "AA", nil, "land-piece")
unit("field-gun", "FG", nil, "land-piece")
unit("heavy-gun", "HG", nil, "land-piece")

for rank, name in ipairs { "destroyer", "cruiser", "battleship", "carrier" } do
  unit(name, "W" .. rank, rank, "warship", "ship")
end

for rank, name in ipairs { "recon", "bomber", "fighter" } do unit(name, "P" .. rank, rank, "plane") end

unit("submarine", "SU", nil, "ship")
unit("flying-boat", "FB")

piece {
  name = "searchlight",
  symbol = "SL",
  picture = "army/searchlight.svg",
  help = "It steps one cell, like the others. Only in an `attack` does it go any distance over empty cells.",
  hidden = true,
  moves = { step("orthogonal") },
  manoeuvres = { run = slide("orthogonal"):range(2, 1000) },
}
