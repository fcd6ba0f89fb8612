local deck, random = require "lib.deck", require "lib.random"

local function strike(game)
  local piece = random.pick(game:pieces())
  if not (piece and piece:known_to()) then return end
  game:say("%s at %s is struck", piece, piece.cell)
  game:destroy(piece.cell)
end

local function freeze(game) game:skip(random.pick(game.seats)) end

local EFFECTS = { frost = freeze, storm = strike, turnabout = function(game) game:reverse() end }
local HELP = {
  calm = "nothing happens", frost = "a random seat misses a turn",
  storm = "a random piece is destroyed, unless it is hidden", turnabout = "the order of play is reversed",
}

pile { name = "events", visible = "none", start = { "calm", "calm", "frost", "storm", "storm", "turnabout" } }
pile { name = "events-past", help = HELP }

local function turn_up(game)
  local card = deck.turn_up(game:pile("events"), game:pile("events-past"))
  game:announce("the card is %s: %s", card, HELP[card])
  if EFFECTS[card] then EFFECTS[card](game) end
end

rule {
  name = "events",
  help = "As each round ends, a card is turned up from a shuffled deck.",
  harmless_to = { "dead-board" },
  on = { start = function(game) game:pile("events"):shuffle() end, round_end = turn_up },
}
