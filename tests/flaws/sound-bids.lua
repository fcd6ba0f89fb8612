-- Three seats bid in secret for prizes, and each bid can be made once.
local bids = { "1", "2", "3", "4", "5", "6", "7" }

local function settle(game)
  local best, highest = nil, 0
  for _, seat in ipairs(game.seats) do
    if seat.vars.bid == highest then best = nil end
    if seat.vars.bid > highest then best, highest = seat, seat.vars.bid end
    seat.vars.bid = 0
  end
  if best then best.vars.points = best.vars.points + game.vars.prize end
  game.vars.prize = game:roll(9)
end

define {
  name = "bids",
  seats = { "ann", "bob", "cy" },
  vars = { prize = 5 },
  seat_vars = { points = 0, bid = private(0) },
  on = {
    round_end = function(game)
      settle(game)
      if game.round < #bids then return end
      local most = 0
      for _, seat in ipairs(game.seats) do most = math.max(most, seat.vars.points) end
      for _, seat in ipairs(game.seats) do
        if seat.vars.points == most then game:win(seat, "most points") end
      end
    end,
  },
  setup = function(game)
    for _, seat in ipairs(game.seats) do
      for _, bid in ipairs(bids) do seat:pile("hand"):add(bid) end
    end
  end,
}

pile { name = "hand", per_seat = true, visible = "owner", holds = bids }

move {
  name = "bid",
  args = { arg.item("card", "hand"):secret() },
  apply = function(game, card) game.mover.vars.bid = tonumber(game.mover:pile("hand"):take(card)) end,
}
