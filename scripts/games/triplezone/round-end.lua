-- The end of a round: who qualifies, the storm, and the last count.
local zones = require "zones"

terrain {
  name = "storm", symbol = "▓", letter = "%", color = "#8787af", blocks = true, picture = "terrain/storm.svg",
  help = "Nothing enters it.",
}

ending { name = "zones", help = "A seat that holds all three zones when a round ends wins." }
ending { name = "king-jailed", help = "A seat whose king is in jail when a round ends loses." }
ending { name = "last-count", help = "When the storm would take the last columns, more zones win, or else more hp." }

local function qualification(game, seat)
  if game:ends_by("zones") and zones.held(game, seat) == #zones.NAMES then return "all three zones are held" end
  if game:ends_by("king-jailed") and seat.next:pile("jailed"):count("king") > 0 then
    return "the enemy king is jailed"
  end
end

-- When both seats qualify the core makes it a draw.
local function award(game)
  local is_decided = false
  for _, seat in ipairs(game.seats) do
    local reason = qualification(game, seat)
    if reason then game:win(seat, reason) end
    is_decided = is_decided or reason ~= nil
  end
  return is_decided
end

local function total_hp(game, seat)
  local total = 0
  for _, piece in ipairs(game:pieces(seat)) do total = total + (piece.hp or 0) end
  return total
end

local function last_count(game)
  if not game:ends_by("last-count") then return end
  local first, second = table.unpack(game.seats)
  for _, measure in ipairs { { zones.held, "more zones" }, { total_hp, "more hp" } } do
    local lead = measure[1](game, first) - measure[1](game, second)
    if lead ~= 0 then return game:win(lead > 0 and first or second, measure[2] .. " when the storm closed in") end
  end
  game:tie("all is level when the storm closes in")
end

local function next_storm(game)
  return game.options.storm_start + game.vars.storms * game.options.storm_every
end

local function blow(game)
  local depth = game.vars.storms + 1
  game.vars.storms = depth
  game:say("the storm takes the outer columns")
  for _, cell in ipairs(game:cells()) do
    if cell.column == depth or cell.column == game.columns + 1 - depth then
      game:destroy(cell)
      cell.terrain = "storm"
    end
  end
end

part {
  options = {
    storm_start = option(20, { min = 1, help = "The round at whose end the storm first comes." }),
    storm_every = option(2, { min = 1, help = "How many rounds later it comes again." }),
  },
  vars = { storms = 0 },

  on = {
    round_end = function(game)
      if award(game) or game.round < next_storm(game) then return end
      if game.columns - 2 * game.vars.storms <= 2 then return last_count(game) end
      blow(game)
      award(game)
    end,
  },

  status = function(game)
    local holders, first, second = {}, table.unpack(game.seats)
    for index, zone in ipairs(zones.NAMES) do
      local margin = zones.margin(game, first, zone)
      holders[index] = margin > 0 and first.title or margin < 0 and second.title or "nobody"
    end
    return ("zones, low to high: %s; storm after round %d"):format(table.concat(holders, ", "), next_storm(game))
  end,
}
