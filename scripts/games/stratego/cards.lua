-- Battle cards: the deck, discards, and the cards that change a fight. The move cards are in `card-moves`.
local deck = require "lib.deck"
local fights = require "lib.fights"
local odds = require "lib.odds"

local ATTACK_CARDS = { attack1 = 1, attack2 = 2, attack3 = 3, mock = 0, armour = 0, ["spy-attack"] = 0 }
local DEFENCE_CARDS = { defend1 = 1, defend2 = 2, defend3 = 3 }
local HAND = 3
-- For bots: what an unplayed card is worth, and the share of a piece's worth that one more rank in a fight is.
local CARD_WORTH, RANK_WORTH = odds.POINT, 0.08

local HELP = {
  mock = "When you attack: only the defender is shown, and nothing falls.",
  armour = "When you attack: a bomb falls to your piece.",
  ["spy-attack"] = "When your spy attacks: it beats anything but a bomb.",
}
for bonus = 1, 3 do
  HELP["attack" .. bonus] = ("When you attack: adds %d to your piece's rank."):format(bonus)
  HELP["defend" .. bonus] = ("When you are attacked: adds %d to your piece's rank."):format(bonus)
end

local CARDS = {
  "boat", "jump", "jump", "charge", "feint", "swap",
  "attack1", "attack2", "attack3", "mock", "armour", "spy-attack",
  "defend1", "defend2", "defend3",
}

local PICTURES = {}
for _, card in ipairs(CARDS) do PICTURES[card] = ("battle/%s.svg"):format(card) end

deck.declare(CARDS, HAND, HELP)

require "card-moves"

local function settle(game)
  local battle = game.vars.battle
  if battle.attacker.cell and battle.defender.cell then fights.assault(game, battle.attacker, battle.defender) end
  game.vars.battle = nil
end

-- A seat with any card at all is asked, so that being asked gives nothing away.
local function ask_or(game, piece, question, otherwise)
  if piece.owner and not piece.owner:pile("hand").empty then game:ask(piece.owner, question) else otherwise(game) end
end

local function after_attack_card(game)
  local battle = game.vars.battle
  if battle.attack_card ~= "mock" then return ask_or(game, battle.defender, "defend", settle) end
  battle.defender:reveal()
  game:say("the attack is a mock one, and shows %s", battle.defender)
  game.vars.battle = nil
end

local function question(name, news, class, cards, go_on)
  phase { name = name, help = ("%s. Play %s `card NAME`, or `pass`."):format(news, class) }
  move { name = "pass", phase = name, help = "Plays no card.", apply = go_on }
  move {
    name = "card",
    phase = name,
    help = ("Plays %s card."):format(class),
    args = { arg.item("name", "hand") },
    check = function(_, card)
      if not cards[card] then return ("%s is not %s card"):format(card, class) end
    end,
    apply = function(game, card)
      deck.play(game.mover, card)
      game.vars.battle[name .. "_card"] = card
      go_on(game)
    end,
  }
end

question("attack", "You attack", "an attack", ATTACK_CARDS, after_attack_card)
question("defend", "You are attacked", "a defence", DEFENCE_CARDS, settle)

move {
  name = "redraw",
  phase = "setup",
  help = "Once: puts your hand under the deck, and draws another.",
  free = true,
  check = function(game)
    if game.mover.vars.has_redrawn then return "a seat redraws only once" end
  end,
  apply = function(game)
    local seat = game.mover
    seat.vars.has_redrawn = true
    for _, card in ipairs(seat:pile("hand"):items()) do deck.bury(seat, card) end
    deck.draw(game, seat, HAND)
  end,
}

move {
  name = "discard",
  help = "Puts a card under the deck, unseen, and draws one.",
  idle = true,
  args = { arg.item("card", "hand"):secret() },
  precheck = function(game)
    local seat = game.mover
    if seat:pile("deck").empty then return "a discard needs a card in the deck" end
    if seat.vars.discard_turn == seat.turns then return "a seat cannot discard on two of its turns in a row" end
  end,
  apply = function(game, card)
    local seat = game.mover
    seat.vars.discard_turn = seat.turns + 1
    deck.bury(seat, card)
    deck.draw(game, seat, 1)
  end,
}

-- The reason for a fight's outcome, if the ranks and their cards have settled it.
local function with_cards(game, attacker, defender, fallen)
  local attack, defence = game:strength(attacker), game:strength(defender)
  local expected = attack > defence and "defender" or attack < defence and "attacker" or "both"
  return defender.rank and fallen == expected and ("with the cards it is %g against %g"):format(attack, defence)
end

-- A card is for a piece that is worth it.
local function promising(game)
  local battle = game.vars.battle
  if not battle then return {} end
  local is_attack = game.phase == "attack"
  local piece, bonuses = is_attack and battle.attacker or battle.defender, is_attack and ATTACK_CARDS or DEFENCE_CARDS
  local moves = { { "pass", score = 0 } }
  for _, card in ipairs(game.mover:pile("hand"):items()) do
    local gain = RANK_WORTH * (bonuses[card] or 0) * odds.worth(piece, false)
    moves[#moves + 1] = { "card", card, score = gain - CARD_WORTH }
  end
  return moves
end

rule {
  name = "battle-cards",
  help = "Each seat holds three cards from a deck of its own.",
  rules = [[
    When a move attacks, the attacker may play an attack card and then the defender a defence card. attackN and defendN
    add N to a rank. With mock only the defender is shown, and nothing falls. With armour a bomb falls. With spy-attack
    a spy beats anything but a bomb. Hands are filled after every turn.
  ]],
  pictures = PICTURES,
  vars = { battle = public() },
  seat_vars = { has_redrawn = false, discard_turn = public() },

  wrap = {
    attack = function(game, _, attacker, defender)
      game.vars.battle = { attacker = attacker, defender = defender }
      ask_or(game, attacker, "attack", after_attack_card)
    end,

    strength = function(game, inner, piece)
      local battle = game.vars.battle or {}
      local attack = piece == battle.attacker and ATTACK_CARDS[battle.attack_card]
      local defence = piece == battle.defender and DEFENCE_CARDS[battle.defend_card]
      return inner(piece) + (attack or defence or 0)
    end,

    judge = function(game, inner, attacker, defender)
      local battle = game.vars.battle or {}
      local card = battle.attack_card
      if card == "armour" and defender:is("bomb") then return "defender" end
      if card == "spy-attack" and attacker:is("spy") and not defender:is("bomb") then return "defender" end
      local fallen, reason = inner(attacker, defender)
      local is_boosted = (ATTACK_CARDS[card] or 0) + (DEFENCE_CARDS[battle.defend_card] or 0) > 0
      return fallen, reason or is_boosted and with_cards(game, attacker, defender, fallen) or nil
    end,
  },

  promising = promising,
  evaluate = function(_, seat) return CARD_WORTH * (seat:pile("hand"):count() + seat:pile("deck"):count()) end,

  status = function(game)
    local battle = game.vars.battle
    return battle and ("%s attacks %s"):format(battle.attacker.cell or "?", battle.defender.cell or "?")
  end,

  highlight = function(game)
    local target = game.vars.battle and game.vars.battle.defender.cell
    return target and { cells = { target }, color = "orange", label = "attacked" }
  end,
}
