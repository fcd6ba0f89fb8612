-- One of six suspects is hidden, and the others are dealt. A right guess wins, and a wrong one loses.
local SUSPECTS = { "ant", "bee", "cat", "dog", "eel", "fox" }

define {
  name = "sleuth",
  seats = { "north", "south" },
  setup = function(game)
    local deck = game:pile("deck")
    deck:shuffle()
    deck:pass(game:pile("case"))
    for _ = 1, 2 do deck:pass(game.seats[1]:pile("hand")) end
    while not deck.empty do deck:pass(game.seats[2]:pile("hand")) end
  end,
}

pile { name = "deck", visible = "none", start = SUSPECTS }
pile { name = "case", visible = "none", holds = SUSPECTS }
pile { name = "hand", each_seat = true, visible = "owner", holds = SUSPECTS }

move {
  name = "guess",
  args = { arg.choice("suspect", SUSPECTS) },
  apply = function(game, suspect)
    game:win(game:pile("case"):count(suspect) > 0 and game.mover or game.mover.next, "the case is solved")
  end,
}
