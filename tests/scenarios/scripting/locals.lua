local placed, seen = 0, {}

rule { name = "locals", after = { place = function(_, cell) if cell.row == 1 then placed = placed + 1 end end } }
part { after = { place = function(_, cell) if cell.row == 2 then seen[#seen + 1] = cell.name end end } }
