-- Before play each seat passes three cards to another, and goes on knowing where they are.
local cards = require "cards"

local PASSED = 3
-- How many places to the left the cards go.
local PLACES = { left = 1, across = 2, right = 3 }

part {
  options = { passing = option("left", { choices = { "left", "across", "right" }, help = "Where the cards go." }) },
  status = function(game) return game.phase == "passing" and "the cards are passed " .. game.options.passing end,
}

pile { name = "passing", each_seat = true, visible = "owner", holds = cards.all }

move {
  name = "pass",
  phase = "passing",
  help = "Sets cards aside to be passed. Your turn ends with the third.",
  free = true,
  repeats = true,
  args = { arg.item("card", "hand"):secret() },
  apply = function(game, card)
    local passing = game.mover:pile("passing")
    game.mover:pile("hand"):pass(passing, card)
    if passing:count() == PASSED then game:end_turn() end
  end,
}

local function hand_over(game, giver)
  local taker, passing = giver, giver:pile("passing")
  for _ = 1, math.min(PLACES[game.options.passing], #giver:rivals()) do taker = taker.next end
  game:tell(taker, "%s passes you %s", giver, table.concat(passing:items(), " "))
  while not passing.empty do passing:pass(taker:pile("hand")) end
end

local function begin_play(game)
  for _, seat in ipairs(game.seats) do
    if seat.playing then hand_over(game, seat) end
  end
  for _, seat in ipairs(game.seats) do
    if seat.playing and seat:pile("hand"):count("2C") > 0 then game:hand_to(seat) end
  end
end

---For bots: high spades are the most dangerous cards, and low ones the best guard against them.
local function danger(card)
  local rank = cards.rank[card]
  if cards.suit[card] ~= "S" then return rank + cards.points[card] end
  return rank >= cards.rank.QS and 20 + cards.points[card] or 0
end

local function worst_first(game)
  local hand, moves = game.mover:pile("hand"):items(), {}
  table.sort(hand, function(a, b) return danger(a) > danger(b) end)
  for _, card in ipairs(hand) do table.insert(moves, { "pass", card }) end
  return moves
end

phase {
  name = "passing",
  help = "Choose three cards to pass, as in `pass QS AH KH`.",
  opening = true,
  independent = true,
  bot = worst_first,
  finish = begin_play,
}
