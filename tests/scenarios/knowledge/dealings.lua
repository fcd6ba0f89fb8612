-- Moves that show, pass on and rule out cards, for any game of two or more.
local CARDS = { "ace", "two", "two", "three", "four", "five", "six", "seven", "eight", "nine" }

rule { name = "dealings", setup = function(game) game:pile("talon"):shuffle() end }
pile { name = "talon", visible = "none", start = CARDS }
pile { name = "fan", each_seat = true, visible = "owner", holds = CARDS }

local function fan(seat) return seat:pile("fan") end

local function dealing(name, args, apply) move { name = name, idle = true, args = args, apply = apply } end

local secret_card = arg.item("card", "fan"):secret()

dealing("draw-one", {}, function(game) game:pile("talon"):pass(fan(game.mover)) end)
dealing("glimpse", {}, function(game) game:pile("talon"):show(nil, game.mover) end)
dealing("riffle", {}, function(game) game:pile("talon"):shuffle() end)
dealing("flash", { arg.item("card", "fan") }, function(game, card) fan(game.mover):show(card) end)
dealing("slip", { secret_card }, function(game, card) fan(game.mover):pass(fan(game.mover.next), card) end)
dealing("put-back", { secret_card }, function(game, card) fan(game.mover):pass(game:pile("talon"), card) end)

local LISTS = { low = { "ace", "two", "three" }, odd = { "ace", "three", "five", "seven", "nine" }, top = { "nine" } }

dealing("quiz", { arg.choice("list", { "low", "odd", "top" }) }, function(game, list)
  local theirs = fan(game.mover.next)
  for _, card in ipairs(LISTS[list]) do
    if theirs:count(card) > 0 then return theirs:rule_in(LISTS[list]) end
  end
  theirs:rule_out(LISTS[list])
end)

dealing("fish", { arg.choice("card", { "ace", "two", "three" }) }, function(game, card)
  local theirs = fan(game.mover.next)
  if not theirs:pass(fan(game.mover), card, true) then theirs:rule_out(card) end
end)
