-- Chestria, by Jared B. McComb (2003).
local function both_sides(columns, rows)
  return step({ columns, rows }, { -columns, rows })
end

local ferz, wazir, alfil, dababbah = step("diagonal"), step("orthogonal"), leap(2, 2), leap(2, 0)
local bishop, rook, knight = slide("diagonal"), slide("orthogonal"), leap(1, 2)

---In the order of the die's faces: the name, the symbol, where it attacks, and then the patterns for that.
---@type any[][]
local KINDS = {
  { "ferz", "F", "one step diagonally", ferz },
  { "alfil", "A", "exactly two cells away diagonally", alfil },
  { "bishop", "B", "along diagonals", bishop },
  { "wazir", "W", "one step along a row or column", wazir },
  { "dababbah", "D", "exactly two cells away along a row or column", dababbah },
  { "rook", "R", "along rows and columns", rook },
  { "king", "K", "one step in any direction", ferz, wazir },
  { "alibaba", "AD", "exactly two cells away in any direction", alfil, dababbah },
  { "queen", "Q", "along rows, columns and diagonals", bishop, rook },
  { "crab", "Cr", "by the narrow knight's leaps up, and the wide ones down", both_sides(1, 2), both_sides(2, -1) },
  { "barc", "Ba", "by the wide knight's leaps up, and the narrow ones down", both_sides(2, 1), both_sides(1, -2) },
  { "wide-knight", "wN", "two columns and one row away", both_sides(2, 1), both_sides(2, -1) },
  { "narrow-knight", "nN", "one column and two rows away", both_sides(1, 2), both_sides(1, -2) },
  { "knight", "N", "as a chess knight does", knight },
  { "silver", "S", "one step diagonally, or up", ferz, step("forward") },
  { "reverse-silver", "vS", "one step diagonally, or down", ferz, step("backward") },
  { "gold", "G", "one step in any direction but diagonally down", wazir, step("forward-diagonal") },
  { "reverse-gold", "vG", "one step in any direction but diagonally up", wazir, step("backward-diagonal") },
  { "marshall", "M", "as a rook or a knight", rook, knight },
  { "cardinal", "C", "as a bishop or a knight", bishop, knight },
}

for _, kind in ipairs(KINDS) do
  local help = "Attacks " .. kind[3] .. "."
  piece {
    name = kind[1], symbol = kind[2], picture = "attacks", help = help, tags = { "rolled" },
    attacks = { table.unpack(kind, 4) },
  }
end
piece { name = "fodder", symbol = "o", picture = "attacks", help = "Attacks nothing." }

pile { name = "army", each_seat = true, holds = "kinds" }
pile { name = "special", each_seat = true, holds = "kinds" }

local function has_pieces_left(seat)
  return not (seat:pile("army").empty and seat:pile("special").empty)
end

define {
  name = "chestria",
  help = "Place chess-like pieces that turn what they attack.",
  rules = [[
    You win by having more pieces of your colour on the board when all have been played. In your turn you place one of
    your pieces. It turns every enemy that it attacks to your colour, unless that enemy attacks it back. Pieces never
    move. `help PIECE` draws what a piece attacks, and `preview MOVE` shows what a move would turn.

    Each seat rolls an army of ten pieces, and one special. In one of your eleven turns, your special replaces a piece
    of your colour, and attacks from there. Red opens with its fodder. Pieces face up the board for both seats.
  ]],
  seats = { { name = "red", forward = "n" }, { name = "blue", forward = "n" } },
  board = { color = "#e9dfc6", line_color = "#a8976f" },
  options = { twin = option(false, { help = "Each roll counts for both seats." }) },

  setup = function(game)
    local faces, rolled = game:kinds("rolled"), {}
    for _, seat in ipairs(game.seats) do
      for index = 1, 11 do
        rolled[index] = game.options.twin and rolled[index] or faces[game:roll(#faces)].name
        seat:pile(index <= 10 and "army" or "special"):add(rolled[index])
      end
    end
  end,

  status = function(game)
    local scores = {}
    for index, seat in ipairs(game.seats) do scores[index] = ("%s %d"):format(seat.title, game:count(seat)) end
    return "score: " .. table.concat(scores, ", ")
  end,

  describe = function(_, cell)
    local targets = cell.piece and cell.piece:attacks() or {}
    return targets[1] and "attacks " .. table.concat(targets, " ")
  end,
}

ending {
  name = "count",
  help = "When all pieces have been played, the seat with more on the board wins.",
  ending = function(game)
    local mover = game.mover
    if has_pieces_left(mover) or has_pieces_left(mover.next) then return end
    local lead = game:count(mover) - game:count(mover.next)
    if lead == 0 then return game:tie("as many pieces each") end
    game:win(lead > 0 and mover or mover.next, "more pieces")
  end,
}

verb {
  name = "fight",
  help = "(attacker, defender) turns the defender, unless it attacks back.",
  apply = function(game, attacker, defender)
    if game:refuses("counter-attack", attacker, defender) then return end
    game:say("%s at %s is turned to %s", defender, defender.cell, attacker.owner)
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

phase {
  name = "opening",
  help = "Red opens with `place fodder CELL`.",
  opening = { "red" },
  finish = function(game) game:hand_to(game:seat("blue")) end,
}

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
