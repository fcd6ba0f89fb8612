-- The secret shop. Declaring a special move brings it into any game, as the first phase.
-- Bots know it by the names `shop`, `buy`, `ready`, `credits` and `credits_spent`.
require "lib.credits"

pile { name = "specials", each_seat = true, visible = "owner", counted = false }
pile { name = "spent", each_seat = true }

---@param game Game
---@return table<string, Special>
local function stock(game)
  local by_name = {}
  for _, special in ipairs(game:specials()) do by_name[special.name] = special end
  return by_name
end

---@param game Game
---@param seat Seat
---@return integer
local function credits_left(game, seat)
  return game.options.credits - seat.vars.credits_spent
end

---@param game Game
---@param seat Seat
---@param special Special
---@return Reason
local function objection(game, seat, special)
  local held, left = seat:pile("specials"):count(special.name), credits_left(game, seat)
  if special.price > left then
    local reason = "%s costs %d, and %s has %d credits left of %d"
    return reason:format(special.name, special.price, seat.title, left, game.options.credits)
  end
  -- Something that costs nothing must still run out, or shopping would never end.
  local limit = special.limit or special.price == 0 and math.max(game.options.credits, 1)
  if limit and held + seat:pile("spent"):count(special.name) >= limit then
    return ("the limit for %s is %d"):format(special.name, limit)
  end
end

phase { name = "shop", help = "`buy NAME…` in secret, then `ready`.", opening = true, first = true }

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
  check = function(game, name) return objection(game, game.mover, stock(game)[name]) end,
  apply = function(game, name)
    local seat = game.mover
    seat.vars.credits_spent = seat.vars.credits_spent + stock(game)[name].price
    seat:grant(name)
  end,
}

move { name = "ready", phase = "shop", help = "Leaves the shop." }

part {
  seat_vars = { credits_spent = private(0) },

  on = {
    finish = function(game)
      for _, seat in ipairs(game.seats) do seat:pile("specials"):reveal() end
    end,
  },

  status = function(game, viewer)
    if game.phase ~= "shop" then return end
    local prices = {}
    for index, special in ipairs(game:specials()) do prices[index] = special.name .. " " .. special.price end
    return { "prices: " .. table.concat(prices, ", "), "credits left: " .. credits_left(game, viewer or game.mover) }
  end,
}
