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
  if land_piece:is("heavy-gun") then return ship end
  return (land_piece:is("aa-gun") or is_inland_water(ship.cell)) and land_piece or attacker
end

-- The kinds and groups that a table says this piece beats.
local function prey(entries, piece)
  local names = {}
  for winner, losers in pairs(entries) do
    if piece:is(winner) then table.move(losers, 1, #losers, #names + 1, names) end
  end
  return names
end

---Gives a function that says who falls in a fight. It is for one position, since it remembers what each kind beats.
---The two may be pieces, or the stand-ins that bots try fights with.
function fight.judge(game)
  local options, known = game.options, { beats = {}, beats_at_sea = {}, beats_on_land = {} }
  local ranked = options.ranked

  local function is_listed(option, winner, loser)
    known[option][winner] = known[option][winner] or prey(options[option], winner)
    local names = known[option][winner]
    return names[1] ~= nil and loser:is(table.unpack(names))
  end

  local function beats(piece, other)
    if piece.kind == other.kind or is_listed("beats", piece, other) then return true end
    for _, group in ipairs(piece.rank and other.rank and ranked or {}) do
      if piece:is(group) and other:is(group) then return piece.rank >= other.rank end
    end
    local at_sea = is_at_sea(piece)
    return at_sea == is_at_sea(other) and is_listed(at_sea and "beats_at_sea" or "beats_on_land", piece, other)
  end

  return function(attacker, defender)
    local by_element = fallen(fight.is_out_of_element(attacker), fight.is_out_of_element(defender))
    if by_element ~= "neither" then return by_element end
    local ship = attacker:is("ship") and attacker or defender
    local other = ship == attacker and defender or attacker
    if ship:is("ship") and other:is("land-piece") then
      return loser_on_coast(ship, other, attacker) == attacker and "attacker" or "defender"
    end
    return fallen(beats(defender, attacker), beats(attacker, defender))
  end
end

part {
  options = {
    ranked = option({}, { help = "The groups within which the lower rank falls." }),
    beats = option({}, { help = "What each kind or group beats. Two that beat each other both fall." }),
    beats_at_sea = option({}, { help = "The same, when both are at sea." }),
    beats_on_land = option({}, { help = "The same, when both are on land." }),
  },

  wrap = { judge = function(game, _, attacker, defender) return fight.judge(game)(attacker, defender) end },

  describe = function(game, cell)
    local names = cell.piece and prey(game.options.beats, cell.piece) or {}
    return names[1] and "by the value table it beats: " .. table.concat(names, ", ")
  end,
}

return fight
