define {
  name = "towns",
  seats = { "red", "blue" },
  board = {
    points = { Ashby = { 0, 0 }, Bath = { 2, 0.5 }, ["St-Ives"] = { 1, 2 }, Derby = { 4, 2 }, Ely = { 0.5, 1 } },
    links = { "Ashby-Bath-Derby", { "Bath", "St-Ives" } },
    regions = { red = { goal = "Derby" }, blue = { goal = "Ashby Ely" } },
  },
  goals = { region = "goal" },
  setup = function(game)
    game:put("Ashby", "red", "cart")
    game:put("St-Ives", "blue", "cart")
  end,
}

piece { name = "cart", moves = { step("any"):capturing() } }

move {
  name = "move",
  main = true,
  args = { arg.cell("from"):mine(), arg.cell("to"):reached_from("from") },
  apply = function(_, from, to) from.piece:move(to) end,
}
