-- The secret shop. Declaring a special move brings it into any game, as the first phase.
require "lib.credits"

local shop = {}

-- What house rules have asked for while they loaded.
local sells_in_play, phases_with_prices = false, { shop = true }

pile { name = "specials", each_seat = true, visible = "owner", counted = false }
pile { name = "spent", each_seat = true }

---The special move of that name, if the game has one.
---@param game Game
---@param name string?
---@return Special?
function shop.find(game, name)
  for _, special in ipairs(game:specials()) do
    if special.name == name then return special end
  end
end

---The names of the special moves, the dearest first.
---@param game Game
---@return string[]
function shop.names(game)
  local specials, names = game:specials(), {}
  table.sort(specials, function(a, b) return a.price > b.price end)
  for index, special in ipairs(specials) do names[index] = special.name end
  return names
end

---Why a seat may not have one more of a special move, at its own price or at this one.
---@param game Game
---@param seat Seat
---@param name string
---@param price? integer
---@return Reason
function shop.objection(game, seat, name, price)
  local special = shop.find(game, name)
  if not special then return ("there is no %s for sale"):format(name) end
  price = price or special.price
  if price > seat.credits then
    local purse = seat.credits + math.max(seat.vars.credits_spent, 0)
    local unit = seat.credits == 1 and "credit" or "credits"
    return ("%s costs %d, and %s has %d %s left of %d"):format(name, price, seat.title, seat.credits, unit, purse)
  end
  -- Something that costs nothing must still run out, or shopping would never end.
  local limit = special.limit or special.price == 0 and math.max(game.options.credits, 1)
  if limit and seat:pile("specials"):count(name) + seat:pile("spent"):count(name) >= limit then
    return ("the limit for %s is %d"):format(name, limit)
  end
end

---Hands a seat a special move, and takes its own price or this one. It asks nothing: see `shop.objection`.
---@param game Game
---@param seat Seat
---@param name string
---@param price? integer
function shop.sell(game, seat, name, price)
  seat:grant(name)
  seat.credits = seat.credits - (price or shop.find(game, name).price)
end

---@param game Game
---@return Lines
local function price_list(game)
  if not phases_with_prices[game.phase] then return end
  local prices = {}
  for index, special in ipairs(game:specials()) do prices[index] = special.name .. " " .. special.price end
  if prices[1] then return "prices: " .. table.concat(prices, ", ") end
end

---@param game Game
---@param viewer Seat?
---@return Lines
local function credits_left(game, viewer)
  if not phases_with_prices[game.phase] then return end
  -- Somebody who only watches sees no seat's credits.
  local credits = (viewer or game.mover).credits
  if credits then return "credits left: " .. credits end
end

---Leaves the phase `shop` out, for a house rule that hands special moves out in another way. Call it at the top level.
---@param successor? string # a phase in which the prices and the credits are shown instead
function shop.close(successor)
  phase { name = "shop", amends = true, opening = false }
  move { name = "ready", phase = "shop", amends = true, listed = false }
  move { name = "buy", phase = "shop", amends = true, listed = sells_in_play }
  if successor then phases_with_prices[successor] = true end
end

---Lets seats buy in their turns of play too, in secret and at no cost in time. Call it at the top level.
function shop.stay_open()
  sells_in_play, phases_with_prices.play = true, true
  move { name = "buy", amends = true, phase = { "shop", "play" }, idle = true, listed = true }
end

phase {
  name = "shop",
  help = "`buy NAME…` in secret, then `ready`.",
  opening = true,
  first = true,
  independent = true,
}

move {
  name = "buy",
  phase = "shop",
  help = "Buys special moves, unseen by the others.",
  free = true,
  secret = true,
  repeats = true,
  args = {
    arg.choice("special", function(game)
      local names = {}
      for index, special in ipairs(game:specials()) do names[index] = special.name end
      return names
    end),
  },
  check = function(game, name) return shop.objection(game, game.mover, name) end,
  apply = function(game, name) shop.sell(game, game.mover, name) end,
}

move { name = "ready", phase = "shop", help = "Leaves the shop." }

part {
  shop = {
    phase = "shop",
    buy = "buy",
    leave = "ready",
    held = "specials",
    played = "spent",
    paid = "credits_spent",
    price_list = price_list,
  },
  seat_vars = { credits_spent = private(0) },
  status = credits_left,
  on = {
    finish = function(game)
      for _, seat in ipairs(game.seats) do seat:pile("specials"):reveal() end
    end,
  },
}

return shop
