-- One card of each group is hidden, and three seats hold the rest. A wrong guess puts a seat out.
local GROUPS = { who = { "cook", "maid", "vicar" }, what = { "rope", "pipe", "knife", "gun", "axe" } }
local ALL = { "cook", "maid", "vicar", "rope", "pipe", "knife", "gun", "axe" }

define {
  name = "envelope",
  seats = { "ann", "bob", "cy" },
  evaluate = function() return 0 end,
  setup = function(game)
    local deck = game:pile("deck")
    for name in pairs(GROUPS) do
      local group = game:pile(name)
      group:shuffle()
      group:pass(game:pile("envelope"))
      while not group.empty do group:pass(deck) end
    end
    deck:shuffle()
    for _, seat in ipairs(game.seats) do
      for _ = 1, 2 do deck:pass(seat:pile("hand")) end
    end
  end,
}

for name, cards in pairs(GROUPS) do pile { name = name, visible = "none", start = cards } end
pile { name = "deck", visible = "none", holds = ALL }
pile { name = "envelope", visible = "none", holds = ALL }
pile { name = "hand", each_seat = true, visible = "owner", holds = ALL }

move { name = "wait" }

move {
  name = "accuse",
  args = { arg.choice("who", GROUPS.who), arg.choice("what", GROUPS.what) },
  apply = function(game, who, what)
    local envelope = game:pile("envelope")
    if envelope:count(who) + envelope:count(what) == 2 then game:win(game.mover) else game:eliminate(game.mover) end
  end,
}
