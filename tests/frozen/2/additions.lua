-- Uses what the second release added to the interface.
define {
  name = "additions",
  seats = { "sun", "moon" },
  board = {
    size = "4x3",
    regions = { sun = { home = function(column, row, columns, rows) return column == columns and row == rows end } },
  },
  seat_vars = { bid = private(0) },
  on = { start = function(game) game:skip(game.seats[1]) end },
}

special { name = "cheer", price = 1, apply = function(game) game:say("hooray") end }
special { name = "cheer", amends = true, price = 0, limit = 1 }

move {
  name = "bid",
  args = { arg.number("amount", 1, 3):secret() },
  apply = function(game, amount) game.mover.vars.bid = amount end,
}

move {
  name = "show-bid",
  apply = function(game) game:announce("%s bid %d and rolls %d", game.mover, game.mover.vars.bid, game:roll(1000)) end,
}

move {
  name = "call",
  args = { arg.number("count", 1, 2):optional(), arg.choice("word", { "All in", "all in" }):optional() },
  apply = function(game, count, word) game:say("%s %s", count, (unpack or table.unpack) { word or "" }) end,
}
