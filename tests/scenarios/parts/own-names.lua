-- The core has these names too.
for _, name in ipairs { "try", "perform", "ally", "winners", "position" } do
  verb { name = name, apply = function() return "own " .. name end }
end

rule { name = "own-names", seat_vars = { credits = 3 }, piece_vars = { position = 1, uses = 2 } }

move { name = "settle", args = { arg.cell("cell") }, apply = function(game, cell) game:put(cell, nil, "stone") end }
move { name = "without", apply = function(game) game:say("my own move") end }
