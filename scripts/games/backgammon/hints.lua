-- For bots. A seat stands well if it is ahead in the race, holds points, and leaves few checkers to be hit.
local track = require "track"

-- All is counted in pips, of which so many are a clear lead.
local CLEAR_LEAD = 30
local HOME_POINT, OUTER_POINT, BORNE_OFF = 6, 3, 3
-- Having the move is worth about half a roll.
local TEMPO = 4

---About how likely a lone checker is to be hit by the rival's, which come from lower numbers.
local function chance_of_hit(census, pips)
  local chance = 0
  for distance = 1, math.min(pips, 12) do
    if census.others[pips - distance] > 0 then chance = chance + (distance <= 6 and 0.3 or 0.08) end
  end
  return math.min(chance, 0.7)
end

local function evaluate(game, seat)
  local census = track.census(game, seat)
  -- The bar is at the other end for the rival.
  census.others[track.OFF] = census.others[track.BAR]
  local worth, has_rival_ahead = seat == game.mover and TEMPO or 0, false
  for pips = 1, track.BAR do
    local count = census.own[pips]
    worth = worth - count * (pips + BORNE_OFF)
    has_rival_ahead = has_rival_ahead or census.others[pips - 1] > 0
    if count == 1 and seat ~= game.mover then
      worth = worth - chance_of_hit(census, pips) * (track.BAR - pips + TEMPO)
    elseif count > 1 and has_rival_ahead and pips < track.BAR then
      worth = worth + (pips <= track.HOME + 1 and HOME_POINT or OUTER_POINT)
    end
  end
  return worth / CLEAR_LEAD
end

part { evaluate = evaluate }
