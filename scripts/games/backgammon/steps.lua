-- Which checkers may move with the dice that are left. A step is { from, to, die }, in pips from the mover's end.
local track = require "track"

local steps = {}

local function rearmost(own)
  for pips = track.BAR, 1, -1 do
    if own[pips] > 0 then return pips end
  end
  return track.OFF
end

local function is_possible(own, others, last, from, die)
  local to = from - die
  if own[from] == 0 or (last == track.BAR and from ~= track.BAR) then return false end
  if to > track.OFF then return others[to] < 2 end
  return last <= track.HOME and (to == track.OFF or from == last)
end

---The steps that one die allows, whatever the other die says.
local function of_die(own, others, die)
  local found, last = {}, rearmost(own)
  for from = last, 1, -1 do
    if is_possible(own, others, last, from, die) then
      table.insert(found, { from = from, to = math.max(from - die, track.OFF), die = die })
    end
  end
  return found
end

local function shift(own, from, to)
  own[from] = own[from] - 1
  own[to] = own[to] + 1
end

---Whether the other die could be played after a step, or would not be needed.
local function leaves_room_for(own, others, step, die)
  shift(own, step.from, step.to)
  local has_room = rearmost(own) == track.OFF or #of_die(own, others, die) > 0
  shift(own, step.to, step.from)
  return has_room
end

---Both dice must be played if they can be. If only one can, it must be the higher if that can. The steps of the lower
---die come first.
function steps.legal(game)
  local own, others = track.census(game, game.mover)
  local dice = game.vars.dice
  if #dice == 0 then return {} end
  local low, high = math.min(dice[1], dice[#dice]), math.max(dice[1], dice[#dice])
  if low == high then return of_die(own, others, low) end

  local by_low, by_high, whole = of_die(own, others, low), of_die(own, others, high), {}
  for _, step in ipairs(by_low) do
    if leaves_room_for(own, others, step, high) then table.insert(whole, step) end
  end
  for _, step in ipairs(by_high) do
    if leaves_room_for(own, others, step, low) then table.insert(whole, step) end
  end
  if #whole > 0 then return whole end
  return #by_high > 0 and by_high or by_low
end

return steps
