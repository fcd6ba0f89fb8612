local deck, random = require "lib.deck", require "lib.random"

local function strike(game)
  local piece = random.pick(game:pieces())
  if not (piece and piece:known_to()) then return end
  game:say("%s at %s is struck", piece, piece.cell)
  game:destroy(piece.cell)
end

local CARDS = {
  calm = { text = "nothing happens", apply = function() end },
  frost = { text = "a random seat misses a turn", apply = function(game) game:skip(random.pick(game.seats)) end },
  storm = { text = "a random piece is destroyed, unless it is hidden", apply = strike },
  turnabout = { text = "the order of play is reversed", apply = function(game) game:reverse() end },
}

pile { name = "events", visible = "none", start = { "calm", "calm", "frost", "storm", "storm", "turnabout" } }
pile { name = "events-past" }

local function turn_up(game)
  local card = deck.turn_up(game:pile("events"), game:pile("events-past"))
  game:announce("the card is %s: %s", card, CARDS[card].text)
  CARDS[card].apply(game)
end

rule {
  name = "events",
  help = "As each round ends, a card is turned up from a shuffled deck.",
  on = { start = function(game) game:pile("events"):shuffle() end, round_end = turn_up },
}
