-- A path that never may end.
special { name = "endless", args = { arg.path("route", function(game) return game:cell("a1"):area(1) end) } }
