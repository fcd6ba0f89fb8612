local shop, random = require "lib.shop", require "lib.random"

local function open_bidding(game)
  for _, lot in ipairs(shop.names(game)) do
    game:pile("auction"):add(lot)
    for _, seat in ipairs(game.seats) do game:ask(seat, "auction") end
  end
end

local function bid(game, credits)
  table.insert(game.vars.auction_bids, { seat = game.mover, credits = credits })
  if game.mover < game.mover.next then return end -- others are still to bid
  local lot, bids = game:pile("auction"):take(), game.vars.auction_bids
  table.sort(random.shuffle(bids), function(a, b) return a.credits > b.credits end) -- the shuffle settles a tie
  game:announce("%s wins %s with a bid of %d", bids[1].seat, lot, bids[1].credits)
  shop.sell(game, bids[1].seat, lot, bids[1].credits)
  game.vars.auction_bids = {}
end

local function can_pay(game, credits) return credits > game.mover.credits and "you have not so many credits" end
local function bid_up_to_half(game) return { { "bid", math.random(0, (game.mover.credits + 1) // 2) } } end

rule {
  name = "auction",
  help = "In place of the shop, each special move goes to the highest sealed bid.",
  harmless_to = { "dead-board" },
  vars = { auction_bids = secret({}) },
  on = { start = open_bidding },
}
shop.close("auction")
pile { name = "auction" }
phase { name = "auction", help = "`bid SUM`, in secret, for the first lot that is left.", bot = bid_up_to_half }
move { name = "bid", phase = "auction", args = { arg.number("sum", 0, 999):secret() }, check = can_pay, apply = bid }
