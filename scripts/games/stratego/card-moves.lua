-- The battle cards that are played as moves. The two-squares rule never refuses one, and each clears its count.
local deck = require "lib.deck"

local own_piece = arg.cell("from"):mine():mobile()

local function holds(card)
  return function(game)
    if game.mover:pile("hand"):count(card) == 0 then return ("there is no %s in your hand"):format(card) end
  end
end

local function card_move(name, help, path, check)
  move {
    name = name,
    help = "A card: " .. help,
    args = { own_piece, arg.cell("to"):reached_from("from", path:capturing()) },
    precheck = holds(name),
    check = check,
    apply = function(game, from, to)
      deck.play(game.mover, name)
      game:travel(from.piece, to)
    end,
  }
end

local line = slide("orthogonal")

card_move("boat", "straight across a lake, from shore to shore.", line:over("terrain"), function(_, from, to)
  local between = from:between(to) or {}
  if not between[1] then return "a boat must cross a lake" end
  for _, cell in ipairs(between) do
    if not cell.blocked then return "a boat goes from beside a lake to the first cell beyond it" end
  end
end)

card_move("jump", "two cells straight, over a piece.", line:range(2, 2):over("pieces"), function(_, from, to)
  if not from:between(to)[1].piece then return "a jump goes over a piece" end
end)

card_move("charge", "two or three cells straight, over empty land.", line:range(2, 3))
card_move("feint", "one cell diagonally.", step("diagonal"))

move {
  name = "swap",
  help = "A card: two of your pieces that can move change places.",
  args = { arg.cell("cell"):mine():mobile(), arg.cell("other"):mine():mobile():paired_with("cell") },
  precheck = holds("swap"),
  apply = function(game, cell, other)
    deck.play(game.mover, "swap")
    cell.piece:swap(other.piece)
  end,
}
