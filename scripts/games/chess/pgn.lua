-- Games as PGN files. The core reads their tags, numbers and remarks, and `notation` their moves.
require "fen"

local USUAL_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
local LONGEST_LINE = 79
local RESULTS = { ["1-0"] = "white", ["0-1"] = "black", ["1/2-1/2"] = "draw" }

-- The house rules that the tag `Variant` has a name for.
local VARIANTS = {
  { rule = "atomic", tag = "Atomic" },
  { rule = "crazyhouse", tag = "Crazyhouse" },
  { rule = "duck", tag = "Duck" },
  { rule = "king-of-the-hill", tag = "King of the Hill" },
  { rule = "three-check", tag = "Three-check", also = "3-check" },
  { rule = "chess960", tag = "Chess960", also = "Fischerandom" },
}
local PLAIN_VARIANTS = { [""] = true, chess = true, standard = true, normal = true, fromposition = true }

local function fold(name) return (name:lower():gsub("%W", "")) end

---The house rule that a tag's value names: false for plain chess, or nil and a reason.
local function rule_called(value)
  if PLAIN_VARIANTS[fold(value)] then return false end
  for _, variant in ipairs(VARIANTS) do
    if fold(value) == fold(variant.tag) or fold(value) == fold(variant.also or "") then return variant.rule end
  end
  return nil, ("the record is of the variant `%s`, which no house rule here plays"):format(value)
end

local function read_tag(game, name, value)
  if fold(name) == "fen" then return value end
  if fold(name) ~= "variant" then return end
  local house_rule, reason = rule_called(value)
  if house_rule and not game:has_rule(house_rule) then
    return nil, ("the record is of %s; play it with `--with %s`"):format(value, house_rule)
  end
  return nil, reason
end

local function game_for(_, text, tags)
  local house_rule, reason = rule_called(tags.Variant or "")
  if reason then return nil, reason end
  local play = house_rule and "chess --with " .. house_rule or "chess"
  if house_rule == "chess960" then play = play .. " --set arrangement=518" end -- the usual one, unless there is a FEN
  return tags.Houserules or play, RESULTS[tags.Result or ""] or RESULTS[text:sub(-100):match("(%S+)%s*$") or ""]
end

local function result_of(game)
  if not game.winners then return "*" end
  if not game.winners[1] then return "1/2-1/2" end
  return game.winners[1] == game.seats[1] and "1-0" or "0-1"
end

local function tags_of(game, record)
  local lines = {}
  local function add(name, value) lines[#lines + 1] = ('[%s "%s"]'):format(name, (value:gsub('[\\"]', "\\%0"))) end
  add("Event", "?")
  add("Site", "?")
  add("Date", "????.??.??")
  add("Round", "?")
  add("White", "?")
  add("Black", "?")
  add("Result", result_of(game))
  for _, variant in ipairs(VARIANTS) do
    if game:has_rule(variant.rule) then
      add("Variant", variant.tag)
      break
    end
  end
  if record.position ~= USUAL_START or game:has_rule("chess960") then
    add("SetUp", "1")
    add("FEN", record.position)
  end
  add("Houserules", record.play)
  return table.concat(lines, "\n")
end

---The moves with their numbers, and then the result; or nil and a reason.
local function words_of(game, record)
  local words, number, last_seat = {}, tonumber(record.position:match("(%d+)$")), nil
  for _, move in ipairs(record.moves) do
    if not move.spelt then
      return nil, ("PGN has no way to write this game's `%s`; `save` and `record` keep it"):format(move.written[1])
    end
    if move.seat == game.seats[1] and last_seat ~= move.seat then
      number = last_seat and number + 1 or number
      words[#words + 1] = number .. "."
    elseif not last_seat then
      words[#words + 1] = number .. "..."
    end
    words[#words + 1] = move.spelt
    last_seat = move.seat
  end
  words[#words + 1] = result_of(game)
  return words
end

local function write(game, record)
  local words, reason = words_of(game, record)
  if not words then return nil, reason end
  local lines = {}
  for _, word in ipairs(words) do
    local line = lines[#lines]
    if line and #line + 1 + #word <= LONGEST_LINE then
      lines[#lines] = line .. " " .. word
    else
      lines[#lines + 1] = word
    end
  end
  return tags_of(game, record) .. "\n\n" .. table.concat(lines, "\n") .. "\n\n"
end

part {
  record = {
    extension = "pgn",
    write = write,
    game_for = game_for,
    tag = read_tag,
    read_position = function(game, fen) return game:read_fen(fen) end,
    write_position = function(game) return game:write_fen() end,
  },
}
