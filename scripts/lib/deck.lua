-- A deck and a hand for each seat, and a public pile of the cards that it has played.
local deck = {}

---Declares the piles. Each seat's deck is shuffled, and hands are filled at the start and when any turn ends.
---@param cards string[]
---@param hand_size integer
---@param help? table<string, string> # One line for each card.
function deck.declare(cards, hand_size, help)
  pile { name = "deck", each_seat = true, visible = "none", counted = false, start = cards }
  pile { name = "hand", each_seat = true, visible = "owner", holds = cards, help = help }
  pile { name = "played", each_seat = true, holds = cards }

  ---@param game Game
  local function fill_hands(game)
    for _, seat in ipairs(game.seats) do deck.draw(game, seat, hand_size - seat:pile("hand"):count()) end
  end

  part {
    setup = function(game)
      for _, seat in ipairs(game.seats) do seat:pile("deck"):shuffle() end
      fill_hands(game)
    end,
    on = { turn_end = fill_hands },
  }
end

---Draws so many cards, or as many as there are.
---@param game Game
---@param seat Seat
---@param count integer
function deck.draw(game, seat, count)
  for _ = 1, count do
    local card = seat:pile("deck"):take()
    if not card then return end
    seat:pile("hand"):add(card)
    game:tell(seat, "%s draws %s", seat, card)
  end
end

---@param seat Seat
---@param card string
function deck.play(seat, card)
  seat:pile("played"):add(seat:pile("hand"):take(card))
end

---Puts a card of the hand under the deck.
---@param seat Seat
---@param card string
function deck.bury(seat, card)
  seat:pile("deck"):add(seat:pile("hand"):take(card))
end

---Moves the top card of any pile to a pile of discards, and returns it. An empty pile is first made anew from those.
---@param from Pile
---@param discards Pile
---@return string
function deck.turn_up(from, discards)
  if from.empty then
    while not discards.empty do from:add(discards:take()) end
    from:shuffle()
  end
  local card = from:take()
  discards:add(card)
  return card
end

return deck
