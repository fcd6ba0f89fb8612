-- Three seats play secret cards onto plots, which pay the card for each neighbour. A lot decides who begins.
local cards = { "1", "2", "3", "4" }

define {
  name = "cards",
  seats = { "ann", "bob", "cy" },
  board = { size = "5x4" },
  vars = { turns_left = 12 },
  seat_vars = { points = 0 },
  setup = function(game)
    for _, seat in ipairs(game.seats) do
      for _, card in ipairs(cards) do seat:pile("hand"):add(card) end
      seat:pile("hand"):add(cards[game:roll(#cards, seat)])
    end
    for index = 1, game:roll(3) - 1 do game:skip(game.seats[index]) end
  end,
  on = {
    turn_end = function(game)
      game.vars.turns_left = game.vars.turns_left - 1
      if game.vars.turns_left > 0 then return end
      local most = 0
      for _, seat in ipairs(game.seats) do most = math.max(most, seat.vars.points) end
      for _, seat in ipairs(game.seats) do
        if seat.vars.points == most then game:win(seat, "most points") end
      end
    end,
  },
}

piece { name = "farm" }
pile { name = "hand", each_seat = true, visible = "owner", holds = cards }

move {
  name = "play",
  args = { arg.item("card", "hand"), arg.cell("plot"):empty() },
  apply = function(game, card, plot)
    local neighbours = 0
    for _, other in ipairs(plot:beside()) do
      if other.piece then neighbours = neighbours + 1 end
    end
    game.mover.vars.points = game.mover.vars.points + tonumber(game.mover:pile("hand"):take(card)) * neighbours
    game:put(plot, game.mover, "farm")
  end,
}
