-- What a kind beats, and what beats it. It is found by trying each fight, so it follows a corrected value table.
local fight = require "fight"
local odds = require "lib.odds"

local GROUNDS = { land = { terrain = "land" }, sea = { terrain = "sea" } }
local GROUPS = { "infantry", "warship", "plane" }

-- For each result, when the kind attacks and when it defends, how its line begins.
local RESULTS = {
  { "defender attacker", "It beats" },
  { "attacker defender", "It is beaten by" },
  { "both both", "Both fall against" },
  { "attacker attacker", "Whichever attacks falls, against" },
}

---The results against another kind, with each piece in its element. A piece that flies meets the other on its ground.
---@return string on_land, string at_sea
local function results(judge, chances, name, other)
  local function result_on(ground)
    local function stand_in(kind)
      local piece = chances:stand_in(kind, GROUNDS[ground])
      if not fight.is_out_of_element(piece) then return piece end
      return chances:stand_in(kind, GROUNDS[ground == "sea" and "land" or "sea"])
    end
    local own, enemy = stand_in(name), stand_in(other)
    return judge(own, enemy) .. " " .. judge(enemy, own)
  end
  return result_on("land"), result_on("sea")
end

---The kinds' titles, with a whole group under its own name.
local function listed(game, titles)
  for _, group in ipairs(GROUPS) do
    local members, is_whole = game:kinds(group), true
    for _, kind in ipairs(members) do is_whole = is_whole and titles[kind.name] == kind.title end
    if is_whole and members[2] then
      for index, kind in ipairs(members) do titles[kind.name] = index == 1 and "any " .. group or nil end
    end
  end
  local words = {}
  for _, kind in ipairs(game:kinds()) do words[#words + 1] = titles[kind.name] end
  return words[1] and table.concat(words, ", ")
end

local function explain(game, name)
  local judge, chances, lines = fight.judge(game), odds.new(game), {}
  for _, result in ipairs(RESULTS) do
    local titles = {}
    for _, other in ipairs(game:kinds()) do
      local on_land, at_sea = results(judge, chances, name, other.name)
      local place = on_land == at_sea and "" or on_land == result[1] and " (on land)" or " (at sea)"
      if on_land == result[1] or at_sea == result[1] then titles[other.name] = other.title .. place end
    end
    local kinds = listed(game, titles)
    lines[#lines + 1] = kinds and ("%s: %s."):format(result[2], kinds)
  end
  lines[#lines + 1] = "Against anything else, neither falls."
  local piece = chances:stand_in(name, GROUNDS.land)
  if piece:is("ship") then
    lines[#lines + 1] = "On land it loses any fight. From a river or lake it beats any land piece but a heavy gun."
  elseif piece:is("land-piece") then
    local river = piece:is("heavy-gun") and "" or " A ship on a river or lake beats it."
    lines[#lines + 1] = "At sea it loses any fight." .. river
  end
  return lines
end

part { explain = explain }
