local specials = require "lib.specials"

local REGIONS = {
  white = { throne = "e1", corners = "a1 h1", pawn_row = "a2-h2", fifth_row = "a5-h5", far_row = "a8-h8" },
  black = { throne = "e8", corners = "a8 h8", pawn_row = "a7-h7", fifth_row = "a4-h4", far_row = "a1-h1" },
}
local BACK_ROW = { "rook", "knight", "bishop", "queen", "king", "bishop", "knight", "rook" }

define {
  name = "chess",
  help = "Checkmate your rival's king.",
  rules = [[You win when your rival can do nothing about an attack on its king, or when that king is destroyed. In your
    turn you move one piece: type `e2e4`, `Nf3`, `O-O` or `e8=Q`. No move may leave your own king attacked.

    Stalemate, a third repetition, 100 moves with no capture or pawn move, and too little material are draws.]],
  seats = { "white", "black" },
  board = { size = "8x8", chequered = true, regions = REGIONS },
  setup = function(game)
    for _, seat in ipairs(game.seats) do
      for column, kind in ipairs(BACK_ROW) do game:put(game:cell(column, seat.back_row), seat, kind) end
      for _, cell in ipairs(seat:cells("pawn_row")) do game:put(cell, seat, "pawn") end
    end
  end,
}

require "pieces"
local history = require "history"

local function is_in_check(game) return game:attacked(game.mover, "king") ~= nil end

check {
  name = "check",
  help = "No move, special or not, may leave the mover's king attacked.",
  ensure = function(game) return is_in_check(game) and "it would leave the king attacked" end,
}

local function keeps_king(game) return game:count(game.mover, "king") > 0 end

part {
  stuck = function(game)
    if specials.can_play(game, keeps_king) then return end
    if is_in_check(game) then game:win(game.mover.next, "checkmate") else game:tie("stalemate") end
  end,
  on = {
    leave = function(game, piece, seat)
      if piece.kind == "king" and game:count(seat, "king") == 0 then game:win(seat.next, "the king is lost") end
    end,
  },
  status = function(game) return not game.winners and is_in_check(game) and game.mover.title .. " is in check" end,
}

local function objection_to_castling(game, from, to)
  local side, rival = from:direction(to), game.mover.next
  local crossed = from:step(side)
  if not history.may_castle(from:first_piece(side), game.mover) then
    return "castling needs a rook that has not moved, with nothing between it and the king"
  end
  if from:attacked_by(rival) then return "a king that is attacked cannot castle" end
  if crossed:attacked_by(rival) then return "the king would pass over %s, which is attacked", crossed end
end

local promotion = arg.choice("kind", { "queen", "rook", "bishop", "knight" })
  :when(arg.cell("from"):kind("pawn"), arg.cell("to"):inside("far_row"))
  :default(function() return "queen" end)

move {
  name = "move",
  help = "Moves a piece. A pawn that reaches the far row becomes KIND, or else a queen.",
  main = true,
  args = { arg.cell("from"):mine(), arg.cell("to"):reached_from("from"), promotion },
  check = function(game, from, to)
    local kind = from.piece.kind
    if kind == "king" and from:distance(to) == 2 then return objection_to_castling(game, from, to) end
    if kind == "pawn" and from.column ~= to.column and not history.prey(game, from, to) then
      return "a pawn moves diagonally only to take"
    end
  end,
  apply = function(game, from, to, promoted)
    local piece = from.piece
    local kind, prey = piece.kind, to.piece
    local ends_rights = (kind == "king" or kind == "rook") and not piece.has_moved
    if kind == "pawn" then
      prey = prey or from.column ~= to.column and history.prey(game, from, to)
      history.note_pawn_move(game, from, to)
    elseif kind == "king" and from:distance(to) == 2 then
      from:first_piece(from:direction(to)):move(from:between(to)[1])
    end
    if prey then game:destroy(prey.cell) end
    -- A house rule may have answered the capture by destroying this piece too.
    if prey and not piece.cell then return end
    piece:move(to)
    if promoted then game:put(to, game.mover, promoted) end
    if ends_rights then history.count_rights(game) end
  end,
}

require "notation"
require "hints"
