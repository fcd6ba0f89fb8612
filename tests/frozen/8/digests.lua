-- Each `touch` changes another part of the position, so a save of this game holds the digest to every part.
define {
  name = "digests",
  seats = { "ann", "bob", "cy", "di" },
  options = { size = "4x4" },
  vars = { step = 0, box = {} },
  seat_vars = { hoard = private(0) },
  piece_vars = { wounds = 0 },
}

piece { name = "peg", hidden = true }
mark { name = "flag", visible = "owner" }
pile { name = "deck", visible = "none", start = { "ace", "two", "three" } }
phase { name = "hiding", opening = true, independent = true }

move {
  name = "hide",
  phase = "hiding",
  free = true,
  secret = true,
  args = { arg.cell("cell"):empty() },
  apply = function(game, cell) game:put(cell, game.mover, "peg") end,
}

move { name = "done", phase = "hiding" }

local touches = {
  function(game) game:cell("a1").piece:reveal(game.seats[2]) end,
  function(game) game:cell("a1").piece.wounds = 2 end,
  function(game) game:cell("b2"):mark("flag", game.mover) end,
  function(game) game:cell("c3").terrain = "lake" end,
  function(game) game:cell("a2"):wall(game:cell("a3")) end,
  function(game) game:cell("a4"):link(game:cell("d1"), game.mover) end,
  function(game) game:pile("deck"):shuffle() end,
  function(game) game:pile("deck"):reveal(game.mover) end,
  function(game) game.mover.vars.hoard = game:roll(1000) / 7 end,
  function(game) game.vars.box = { "zoë", true, game:cell("d4"), game.mover, { game:cell("a1").piece } } end,
  function(game) game:reverse() end,
  function(game) game:skip(game.mover) end,
  function(game) game:again(2) end,
  function(game) game:ally(game.seats[1], game.seats[2]) end,
  function(game) game:eliminate(game.seats[4]) end,
  function(game) game:win(game.seats[3], "the last touch") end,
}

move {
  name = "touch",
  apply = function(game)
    game.vars.step = game.vars.step + 1
    touches[game.vars.step](game)
  end,
}
