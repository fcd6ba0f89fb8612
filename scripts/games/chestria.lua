-- Chestria, by Jared B. McComb (2003).
local function both_sides(columns, rows)
  return step({ columns, rows }, { -columns, rows })
end

local ferz, wazir, alfil, dababbah = step("diagonal"), step("orthogonal"), leap(2, 2), leap(2, 0)
local bishop, rook, knight = slide("diagonal"), slide("orthogonal"), leap(1, 2)

---In the order of the die's faces: the name, the symbol, and then what it attacks.
---@type any[][]
local KINDS = {
  { "ferz", "F", ferz },
  { "alfil", "A", alfil },
  { "bishop", "B", bishop },
  { "wazir", "W", wazir },
  { "dababbah", "D", dababbah },
  { "rook", "R", rook },
  { "king", "K", ferz, wazir },
  { "alibaba", "AD", alfil, dababbah },
  { "queen", "Q", bishop, rook },
  { "crab", "Cr", both_sides(1, 2), both_sides(2, -1) },
  { "barc", "Ba", both_sides(2, 1), both_sides(1, -2) },
  { "wide-knight", "wN", both_sides(2, 1), both_sides(2, -1) },
  { "narrow-knight", "nN", both_sides(1, 2), both_sides(1, -2) },
  { "knight", "N", knight },
  { "silver", "S", ferz, step("forward") },
  { "reverse-silver", "vS", ferz, step("backward") },
  { "gold", "G", wazir, step("forward-diagonal") },
  { "reverse-gold", "vG", wazir, step("backward-diagonal") },
  { "marshall", "M", rook, knight },
  { "cardinal", "C", bishop, knight },
}

for _, kind in ipairs(KINDS) do piece { name = kind[1], symbol = kind[2], attacks = { table.unpack(kind, 3) } } end
piece { name = "fodder", symbol = "o", help = "Attacks nothing." }

pile { name = "army", each_seat = true, holds = "kinds" }
pile { name = "special", each_seat = true, holds = "kinds" }

local function has_pieces_left(seat)
  return not (seat:pile("army").empty and seat:pile("special").empty)
end

define {
  name = "chestria",
  help = "Place chess-like pieces that turn what they attack.",
  rules = [[
    Each seat rolls an army of ten pieces and one special. Red opens with its fodder, and then the seats take turns to
    place a piece, blue first. Pieces never move. A new piece turns every enemy that it attacks and that does not
    attack it back. Forward is up the board for both seats, and `inspect` shows what a piece attacks.

    The special replaces a piece of the seat's colour. When all is played, more pieces win.
  ]],
  seats = { { name = "red", forward = "n" }, { name = "blue", forward = "n" } },
  options = { twin = option(false, { help = "Each roll counts for both seats." }) },

  setup = function(game)
    local rolled = {}
    for _, seat in ipairs(game.seats) do
      for index = 1, 11 do
        rolled[index] = game.options.twin and rolled[index] or KINDS[game:roll(#KINDS)][1]
        seat:pile(index <= 10 and "army" or "special"):add(rolled[index])
      end
    end
  end,

  ending = function(game)
    local mover = game.mover
    if has_pieces_left(mover) or has_pieces_left(mover.next) then return end
    local lead = game:count(mover) - game:count(mover.next)
    if lead == 0 then return game:tie("as many pieces each") end
    game:win(lead > 0 and mover or mover.next, "more pieces")
  end,

  describe = function(_, cell)
    local targets = cell.piece and cell.piece:attacks() or {}
    return targets[1] and "attacks " .. table.concat(targets, " ")
  end,
}

verb {
  name = "fight",
  help = "(attacker, defender) turns the defender, unless it attacks back.",
  apply = function(game, attacker, defender)
    if game:refuses("counter-attack", attacker, defender) then return end
    game:say("%s at %s is turned", defender, defender.cell)
    defender.owner = attacker.owner
  end,
}

check {
  name = "counter-attack",
  help = "A piece that attacks the new piece back is not turned.",
  refuse = function(_, attacker, defender) return defender:attacks(attacker.cell) and "it attacks back" end,
}

local function place(game, kind, cell)
  local seat = game.mover
  local piece = game:put(cell, seat, kind)
  for _, target in ipairs(piece:attacks()) do
    if piece.cell and seat:opposes(target.owner) then game:fight(piece, target.piece) end
  end
end

phase { name = "opening", opening = { "red" }, finish = function(game) game:hand_to(game:seat("blue")) end }

move {
  name = "place",
  phase = "opening",
  help = "Red opens with its fodder.",
  args = { arg.choice("kind", { "fodder" }), arg.cell("cell"):empty() },
  apply = place,
}

move {
  name = "place",
  help = "Places a piece of your army.",
  args = { arg.item("kind", "army"), arg.cell("cell"):empty() },
  apply = function(game, kind, cell) place(game, game.mover:pile("army"):take(kind), cell) end,
}

move {
  name = "special",
  help = "Replaces a piece of your colour with your special.",
  args = { arg.cell("cell"):mine() },
  precheck = function(game) return game.mover:pile("special").empty and "your special has been played" end,
  apply = function(game, cell) place(game, game.mover:pile("special"):take(), cell) end,
}

move {
  name = "pass",
  help = "When nothing else is legal: gives up the pieces that are left.",
  idle = true,
  check = function(game) return game:can_move(game.mover) and "a piece can still be played" end,
  apply = function(game)
    game.mover:pile("army"):clear()
    game.mover:pile("special"):clear()
  end,
}
