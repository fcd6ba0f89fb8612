local cards = require "cards"

local ALL_POINTS = 26

define {
  name = "hearts",
  help = "Take as few hearts as you can, and not the queen of spades.",
  rules = [[The seat with the fewest points after one deal wins. Each heart in the tricks that you take is 1 point, and
    the queen of spades is 13. But if you take all 26, you have shot the moon, and the others get 26 each in your place.

    First you pass three cards to another seat. The two of clubs is then led, and each seat in turn plays a card, which
    you type by its name. You must follow suit if you can. The highest card of the suit that was led takes the trick,
    and leads to the next.

    No points may be played to the first trick, and no heart may be led before some points have been played, unless you
    have nothing else.]],
  seats = { "north", "east", "south", "west" },
  pictures = cards.pictures,
  vars = { is_broken = false, best_card = public(), taker = public() },
  seat_vars = { points = 0, has_played = false },
  setup = function(game)
    local deck = game:pile("deck")
    deck:shuffle()
    while not deck.empty do
      for _, seat in ipairs(game.seats) do deck:pass(seat:pile("hand")) end
    end
  end,
  status = function(game)
    local scores = {}
    for _, seat in ipairs(game.seats) do table.insert(scores, ("%s %d"):format(seat, seat.vars.points)) end
    return "points: " .. table.concat(scores, ", ")
  end,
}

pile { name = "deck", visible = "none", start = cards.all }
pile { name = "hand", each_seat = true, visible = "owner", sorted = true, holds = cards.all, help = cards.help }
pile { name = "trick", holds = cards.all }
pile { name = "played", sorted = true, holds = cards.all }

require "passing"

local function has_no_points(card) return cards.points[card] == 0 end

local function is_no_heart(card) return cards.suit[card] ~= "H" end

local FIRST_LEAD = { cards = { "2C" }, reason = "the two of clubs is led first" }
local NO_POINTS = { cards = cards.where(cards.all, has_no_points), reason = "the first trick may have no points" }
local NO_HEARTS = { cards = cards.where(cards.all, is_no_heart), reason = "hearts are not broken yet" }

local function following(led)
  local suit = cards.suit[led]
  return { cards = cards.of_suit[suit], reason = "you must follow suit with " .. cards.SUIT_NAMES[suit] }
end

---The mover's duties, the weightiest first. Each is to play one of some cards, and binds only a seat that holds one.
local function duties(game)
  local led, is_first_trick = game:pile("trick"):items()[1], game:pile("played").empty
  if led and is_first_trick then return { following(led), NO_POINTS } end
  if led then return { following(led) } end
  if is_first_trick then return { FIRST_LEAD } end
  return game.vars.is_broken and {} or { NO_HEARTS }
end

local function includes(list, card)
  for _, other in ipairs(list) do
    if other == card then return true end
  end
  return false
end

---The duties that a card would not meet, before the first that it does.
local function unmet_duties(game, card)
  local unmet = {}
  for _, duty in ipairs(duties(game)) do
    if includes(duty.cards, card) then break end
    table.insert(unmet, duty)
  end
  return unmet
end

local function holds_any(hand, list)
  for _, card in ipairs(list) do
    if hand:count(card) > 0 then return true end
  end
  return false
end

local function beats(card, best)
  return not best or cards.suit[card] == cards.suit[best] and cards.rank[card] > cards.rank[best]
end

local function take_trick(game)
  local trick, taker = game:pile("trick"), game.vars.taker
  game:say("%s takes %s", taker, table.concat(trick:items(), " "))
  while not trick.empty do
    local card = trick:pass(game:pile("played"))
    taker.vars.points = taker.vars.points + cards.points[card]
  end
  game.vars.best_card, game.vars.taker = nil, nil
  for _, seat in ipairs(game.seats) do seat.vars.has_played = false end
  game:hand_to(taker.playing and taker or taker.next)
end

move {
  name = "card",
  help = "Plays a card to the trick.",
  args = { arg.item("card", "hand") },
  check = function(game, card)
    for _, duty in ipairs(unmet_duties(game, card)) do
      if holds_any(game.mover:pile("hand"), duty.cards) then return duty.reason end
    end
  end,
  apply = function(game, card)
    local hand, trick = game.mover:pile("hand"), game:pile("trick")
    for _, duty in ipairs(unmet_duties(game, card)) do
      if not holds_any(hand, duty.cards) then hand:rule_out(duty.cards) end
    end
    hand:pass(trick, card)
    game.vars.is_broken = game.vars.is_broken or cards.points[card] > 0
    if beats(card, game.vars.best_card) then game.vars.best_card, game.vars.taker = card, game.mover end
    game.mover.vars.has_played = true
    if game.mover.next.vars.has_played then take_trick(game) end
  end,
}

---The seat that was to end the trick may have resigned, or missed its turn.
local function take_short_trick(game)
  if not game.mover.vars.has_played then return end
  take_trick(game)
  game:end_turn()
end

part {
  on = { turn_start = take_short_trick },
  status = function(game)
    local taker = game.vars.taker
    return taker and ("%s's %s is the best of the trick so far"):format(taker, game.vars.best_card)
  end,
}

local function shoot_the_moon(game, shooter)
  game:say("%s shoots the moon", shooter)
  for _, seat in ipairs(game.seats) do seat.vars.points = seat == shooter and 0 or ALL_POINTS end
end

local function score(game)
  for _, seat in ipairs(game.seats) do
    if seat.vars.points == ALL_POINTS then
      shoot_the_moon(game, seat)
      break
    end
  end
  local fewest = math.huge
  for _, seat in ipairs(game.seats) do
    if seat.playing then fewest = math.min(fewest, seat.vars.points) end
  end
  for _, seat in ipairs(game.seats) do
    if seat.playing and seat.vars.points == fewest then game:win(seat, "the fewest points") end
  end
end

ending {
  name = "fewest-points",
  help = "When the cards run out, the seats with the fewest points win.",
  standstill = function(game)
    if game.mover:pile("hand").empty then score(game) end
  end,
}

part {
  notation = function(game, text)
    local word, rest = text:match("^(%w+)(.*)")
    local card = word and word:upper()
    if cards.suit[card] then return { game.phase == "passing" and "pass" or "card", card }, rest end
  end,
  spell = function(_, written) return written[1] == "card" and written[2] end,
}
