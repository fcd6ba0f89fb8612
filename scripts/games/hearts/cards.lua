-- The 52 cards. Each is named by its rank and its suit, such as "10H" or "QS".
local cards = { all = {}, of_suit = {}, suit = {}, rank = {}, points = {}, help = {}, pictures = {} }

cards.SUIT_NAMES = { C = "clubs", D = "diamonds", S = "spades", H = "hearts" }

local RANKS = { "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A" }
local FACES = { J = "jack", Q = "queen", K = "king", A = "ace" }

for _, suit in ipairs { "C", "D", "S", "H" } do
  cards.of_suit[suit] = {}
  for rank, name in ipairs(RANKS) do
    local card = name .. suit
    table.insert(cards.all, card)
    table.insert(cards.of_suit[suit], card)
    cards.suit[card] = suit
    cards.rank[card] = rank
    cards.points[card] = suit == "H" and 1 or 0
    cards.help[card] = ("The %s of %s."):format(FACES[name] or name, cards.SUIT_NAMES[suit])
    cards.pictures[card] = ("cards/%s.svg"):format(card)
  end
end
cards.points.QS = 13

---The cards of a list for which `is_wanted` is true.
function cards.where(list, is_wanted)
  local found = {}
  for _, card in ipairs(list) do
    if is_wanted(card) then table.insert(found, card) end
  end
  return found
end

return cards
