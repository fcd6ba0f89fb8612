define { name = "bare-arguments", seats = { "a", "b" }, board = { size = "3x3" } }
piece { name = "stone" }
pile { name = "hand", each_seat = true, start = { "shield", "sword" } }

move { name = "wield", main = true, args = { arg.item("card", "hand") } }
move { name = "count", main = true, args = { arg.number("number", 1, 3) } }

for number, name in ipairs { "first", "second" } do
  move {
    name = name,
    main = true,
    args = { arg.cell("cell"):empty() },
    precheck = function(game) return game.mover ~= game.seats[number] and "that is the other seat's move" end,
    apply = function(game, cell) game:put(cell, game.mover, "stone") end,
  }
end
