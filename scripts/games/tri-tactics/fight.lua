-- The first step that applies settles a fight: the element, a ship against a land piece, then the value table.
local fight = {}

local function is_inland_water(cell)
  return cell.terrain == "river" or cell.terrain == "lake"
end

local function is_at_sea(piece)
  return piece.cell.terrain == "sea" or is_inland_water(piece.cell) and piece:is("ship", "flying-boat")
end

function fight.is_out_of_element(piece)
  return piece:is(is_at_sea(piece) and "land-piece" or "ship")
end

local function fallen(attacker_falls, defender_falls)
  if attacker_falls then return defender_falls and "both" or "attacker" end
  return defender_falls and "defender" or "neither"
end

local function loser_on_coast(ship, land_piece, attacker)
  if land_piece:is("heavy-gun") then return ship, "a heavy gun beats any ship" end
  if land_piece:is("aa-gun") then return land_piece, "any ship beats an AA gun" end
  if is_inland_water(ship.cell) then return land_piece, "a ship on a river or lake beats a land piece" end
  return attacker, "an attack across the coast fails"
end

-- The kinds and groups that a table says this piece beats.
local function prey(entries, piece)
  local names = {}
  for winner, losers in pairs(entries) do
    if piece:is(winner) then table.move(losers, 1, #losers, #names + 1, names) end
  end
  return names
end

-- All that a fight depends on, for a piece where it stands.
local function profile(options, piece)
  local at_sea, group = is_at_sea(piece), nil
  for _, name in ipairs(options.ranked) do group = group or piece:is(name) and name end
  return {
    piece = piece,
    group = group,
    at_sea = at_sea,
    is_stranded = fight.is_out_of_element(piece),
    is_ship = piece:is("ship"),
    is_land_piece = piece:is("land-piece"),
    prey = prey(options.beats, piece),
    local_prey = prey(at_sea and options.beats_at_sea or options.beats_on_land, piece),
  }
end

local function is_among(names, piece)
  return names[1] ~= nil and piece:is(table.unpack(names))
end

local function beats(one, other)
  if one.piece.kind == other.piece.kind or is_among(one.prey, other.piece) then return true end
  if one.group and one.group == other.group then return one.piece.rank >= other.piece.rank end
  return one.at_sea == other.at_sea and is_among(one.local_prey, other.piece)
end

local function stranding(attacker, defender)
  if attacker.is_stranded and defender.is_stranded then return "each is out of its element" end
  local stranded = attacker.is_stranded and attacker or defender
  return stranded.is_ship and "a ship on land loses any fight" or "a land piece at sea loses any fight"
end

local function by_value_table(attacker, defender)
  local attacker_wins, defender_wins = beats(attacker, defender), beats(defender, attacker)
  local reason = "the %s beats it in the value table"
  if attacker.piece.kind == defender.piece.kind then
    reason = "they are of one kind"
  elseif attacker.group and attacker.group == defender.group and attacker_wins ~= defender_wins then
    reason = "the %s has the higher rank"
  elseif attacker_wins == defender_wins then
    reason = attacker_wins and "each beats the other in the value table" or "neither beats the other in the value table"
  elseif not (is_among(attacker.prey, defender.piece) or is_among(defender.prey, attacker.piece)) then
    reason = attacker.at_sea and "the %s beats it at sea" or "the %s beats it on land"
  end
  return fallen(defender_wins, attacker_wins), reason
end

---Who falls, and why. In the reason, `%s` stands for the winner.
local function loser(attacker, defender)
  if attacker.is_stranded or defender.is_stranded then
    return fallen(attacker.is_stranded, defender.is_stranded), stranding(attacker, defender)
  end
  local ship, other = attacker, defender
  if not ship.is_ship then ship, other = defender, attacker end
  if not (ship.is_ship and other.is_land_piece) then return by_value_table(attacker, defender) end
  local piece, reason = loser_on_coast(ship.piece, other.piece, attacker.piece)
  return piece == attacker.piece and "attacker" or "defender", reason
end

---Gives a function that says who falls in a fight and why, for two pieces or the stand-ins that bots try fights with.
---It is good for one position, since it remembers what it has found out about each.
function fight.judge(game)
  local profiles = {}
  return function(attacker, defender)
    profiles[attacker] = profiles[attacker] or profile(game.options, attacker)
    profiles[defender] = profiles[defender] or profile(game.options, defender)
    return loser(profiles[attacker], profiles[defender])
  end
end

part {
  options = {
    ranked = option({}, { help = "The groups within which the lower rank falls." }),
    beats = option({}, { help = "What each kind or group beats. Two that beat each other both fall." }),
    beats_at_sea = option({}, { help = "The same, when both are at sea." }),
    beats_on_land = option({}, { help = "The same, when both are on land." }),
  },

  wrap = {
    judge = function(game, _, attacker, defender)
      local falls, reason = fight.judge(game)(attacker, defender)
      return falls, reason:format((falls == "attacker" and defender or attacker).title)
    end,
  },
}

return fight
