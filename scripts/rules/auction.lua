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

---To a bot: a special move's measured worth, if every one has that, and otherwise its price.
local function value(game, name)
  for _, special in ipairs(game:specials()) do
    if not special.worth then return shop.find(game, name).price end
  end
  return math.max(shop.find(game, name).worth, 0)
end

---A bot bids the lot's share of all the credits, if the others have as many as it has. It varies that a little.
local function bid_by_value(game)
  local lots, total, credits = game:pile("auction"):items(), 0, game.mover.credits
  for _, lot in ipairs(lots) do total = total + value(game, lot) end
  local share = total > 0 and value(game, lots[1]) / total or 0
  local fair = share * credits * #game.seats * (0.8 + 0.3 * math.random())
  return { { "bid", math.min(math.ceil(fair), credits, 999) } }
end

rule {
  name = "auction",
  help = "In place of the shop, each special move goes to the highest sealed bid.",
  harmless_to = { "dead-board" },
  vars = { auction_bids = secret({}) },
  on = { start = open_bidding },
}
shop.close("auction")
pile { name = "auction" }
phase { name = "auction", help = "`bid SUM`, in secret, for the first lot that is left.", bot = bid_by_value }
move { name = "bid", phase = "auction", args = { arg.number("sum", 0, 999):secret() }, check = can_pay, apply = bid }
