-- The first step that applies settles a fight: the element, a ship against a land piece, then the value table.

local function is_inland_water(cell)
  return cell.terrain == "river" or cell.terrain == "lake"
end

local function is_at_sea(piece)
  return piece.cell.terrain == "sea" or is_inland_water(piece.cell) and piece:is("ship", "flying-boat")
end

local function is_out_of_element(piece)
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

local function is_listed(entries, winner, loser)
  local names = prey(entries, winner)
  return names[1] ~= nil and loser:is(table.unpack(names))
end

local function beats(options, piece, other)
  if piece.kind == other.kind or is_listed(options.beats, piece, other) then return true end
  for _, group in ipairs(options.ranked) do
    if piece:is(group) and other:is(group) then return piece.rank >= other.rank end
  end
  local at_sea = is_at_sea(piece)
  if at_sea ~= is_at_sea(other) then return false end
  return is_listed(at_sea and options.beats_at_sea or options.beats_on_land, piece, other)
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
      local by_element = fallen(is_out_of_element(attacker), is_out_of_element(defender))
      if by_element ~= "neither" then return by_element end
      for _, pair in ipairs { { attacker, defender }, { defender, attacker } } do
        if pair[1]:is("ship") and pair[2]:is("land-piece") then
          return loser_on_coast(pair[1], pair[2], attacker) == attacker and "attacker" or "defender"
        end
      end
      return fallen(beats(game.options, defender, attacker), beats(game.options, attacker, defender))
    end,
  },

  describe = function(game, cell)
    local names = cell.piece and prey(game.options.beats, cell.piece) or {}
    return names[1] and "by the value table it beats: " .. table.concat(names, ", ")
  end,
}
