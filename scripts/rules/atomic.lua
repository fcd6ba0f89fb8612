local function explode(game, inner, piece, prey, to)
  inner(piece, prey, to)
  for _, cell in ipairs(to:area(1)) do
    if cell.owner and (cell == to or not cell.piece:is("pawn")) then game:destroy(cell) end
  end
end

---Nobody can take a king that stands beside their own, nor play on without one.
local function in_check(game, inner, seat, cell)
  local own, rival = game:pieces(seat, "king")[1], game:pieces(seat.next, "king")[1]
  local is_won = game.winners and game.winners[1]
  if is_won or own and rival and (cell or own.cell):distance(rival.cell) == 1 then return false end
  return inner(seat, cell)
end

rule {
  name = "atomic",
  help = "In chess, a capture destroys the taker, and every piece around it but the pawns.",
  rules = "You win by blowing up the rival's king, even while you are in check, and may not blow up your own.",
  needs = { verbs = { "take", "in_check" }, reason = "it is for chess" },
  wrap = { take = explode, in_check = in_check },
  ensure = function(game)
    local is_lost = game.winners and game.winners[1] ~= game.mover
    return is_lost and game:count(game.mover, "king") == 0 and "it would blow up your own king"
  end,
}

---Whether every bishop stands on a colour that no rival's bishop does.
local function do_bishops_never_meet(game)
  local owner_of_colour = {}
  for _, bishop in ipairs(game:pieces(nil, "bishop")) do
    local colour = (bishop.cell.column + bishop.cell.row) % 2
    if bishop.owner:opposes(owner_of_colour[colour]) then return false end
    owner_of_colour[colour] = bishop.owner
  end
  return true
end

local function has_too_little_material(game)
  local others = game:count() - game:count(nil, "king")
  local has_bare_king = game:count(game.mover) == 1 or game:count(game.mover.next) == 1
  if not has_bare_king then return game:count(nil, "bishop") == others and do_bishops_never_meet(game) end
  if game:count(nil, "queen") + game:count(nil, "pawn") > 0 then return false end
  return others <= 1 or others == 2 and game:count(nil, "knight") == 2
end

ending {
  name = "no-blast",
  help = "It is a draw when too little is left to mate a king, or to blow one up.",
  hopeless = function(game) return has_too_little_material(game) and "too little material to win" end,
}
