-- The rules of one step. They count in pips from the mover's end, and look at a `track.census`.
local track = require "track"

local steps = {}

local function rearmost(census)
  for pips = track.BAR, 1, -1 do
    if census.own[pips] > 0 then return pips end
  end
  return track.OFF
end

---Why a checker cannot go so far, whatever the other die says.
local function obstacle(census, from, die)
  local to = from - die
  if census.own[track.BAR] > 0 and from ~= track.BAR then return "you must first come in from the bar" end
  if to > track.OFF then return census.others[to] > 1 and "your rival holds that point" end
  local last = rearmost(census)
  if last > track.HOME then return "you cannot bear off until all your checkers are home" end
  return to < track.OFF and from ~= last and "a higher die bears off only your rearmost checker"
end

---Whether a die can be played. If you give `leads_on`, only a step from where that is true counts.
local function can_play(census, die, leads_on)
  for from = track.BAR, 1, -1 do
    if census.own[from] > 0 and not obstacle(census, from, die) and (not leads_on or leads_on(from)) then
      return true
    end
  end
  return false
end

local function shift(census, from, to)
  census.own[from] = census.own[from] - 1
  census.own[to] = census.own[to] + 1
end

---Whether the other die could be played after a step, or would not be needed.
local function leaves_room(census, from, die, other)
  local to = math.max(from - die, track.OFF)
  shift(census, from, to)
  local has_room = rearmost(census) == track.OFF or can_play(census, other)
  shift(census, to, from)
  return has_room
end

local function can_play_both(census, first, second)
  return can_play(census, first, function(from) return leaves_room(census, from, first, second) end)
end

---Whether any roll at all would let a checker move.
function steps.has_hope(census)
  for die = 1, 6 do
    if can_play(census, die) then return true end
  end
  return false
end

---Why the mover cannot take this step with one of the dice that are left.
function steps.objection(census, dice, from, die)
  local reason = obstacle(census, from, die)
  if reason then return reason end
  local other = dice[1] == die and dice[2] or dice[1]
  if other == die or leaves_room(census, from, die, other) then return nil end
  if can_play_both(census, die, other) or can_play_both(census, other, die) then return "you must play both dice" end
  return other > die and can_play(census, other) and "only one die can be played, so it must be the higher"
end

return steps
