-- The one move of chess. Taking, castling and promoting are verbs, so that a house rule can change each.
local castling = require "castling"
local en_passant = require "en-passant"
local progress = require "lib.progress"

---@class Game
---@field take fun(game: Game, piece: Piece, prey: Piece, to: Cell)
---@field promote fun(game: Game, pawn: Piece, kind: string): Piece

verb {
  name = "take",
  help = "(piece, prey, to) destroys the prey, and moves the piece to that cell.",
  apply = function(game, piece, prey, to)
    game:destroy(prey.cell)
    -- A house rule may have answered the capture by destroying this piece too.
    if piece.cell then piece:move(to) end
  end,
}

verb {
  name = "promote",
  help = "(pawn, kind) puts a piece of that kind in the place of a pawn on the far row, and gives it.",
  apply = function(game, pawn, kind) return game:put(pawn.cell, pawn.owner, kind) end,
}

local function objection(game, from, to)
  local piece = from.piece
  local manoeuvre = piece:manoeuvre_to(to)
  if manoeuvre == "castling" then return castling.objection(game, piece, to) end
  if manoeuvre == "en_passant" and not en_passant.prey(game, from, to) then
    return "a pawn moves diagonally only to take"
  end
end

local function make_move(game, from, to, promoted)
  local piece = from.piece
  local manoeuvre = piece:manoeuvre_to(to)
  if not piece.has_moved then castling.note_first_move(game, piece) end
  if manoeuvre == "castling" then return game:castle(piece, castling.partner(piece, to)) end

  local prey = manoeuvre == "en_passant" and en_passant.prey(game, from, to) or to.piece
  if piece:is("pawn") then
    progress.note(game)
    en_passant.note_move(game, piece, to)
  end
  if prey then game:take(piece, prey, to) else piece:move(to) end
  if promoted and piece.cell then game:promote(piece, promoted) end
end

local promotion = arg.kind("kind"):mobile():except("king", "pawn")
  :when(arg.cell("from"):kind("pawn"), arg.cell("to"):inside("far_row"))
  :default(function() return "queen" end)

move {
  name = "move",
  help = "Moves a piece. A pawn that reaches the far row becomes a queen, or the KIND that you choose.",
  main = true,
  args = { arg.cell("from"):mine(), arg.cell("to"):reached_from("from"), promotion },
  check = objection,
  apply = make_move,
}
