-- Positions in Forsyth-Edwards Notation. Reading and writing are verbs, for house rules that have more to say.
local castling = require "castling"
local en_passant = require "en-passant"
local letters = require "lib.letters"
local progress = require "lib.progress"
local repetition = require "lib.repetition"

---@class Game
---@field read_fen fun(game: Game, fen: string): Reason
---@field write_fen fun(game: Game): string
---@field fen_letter fun(game: Game, piece: Piece): string

local function split(text, pattern)
  local parts = {}
  for found in text:gmatch(pattern) do parts[#parts + 1] = found end
  return parts
end

---White's letters are capitals.
local function seat_of(game, letter)
  if letter:find("%a") then return game.seats[letter:find("%u") and 1 or 2] end
end

local function in_case_of(game, seat, letter) return seat == game.seats[2] and letter:lower() or letter:upper() end

local function top_row(game) return game.seats[1].far_row end

local function lay_row(game, row, text)
  local column = 1
  for gap, letter, tilde in text:gmatch("(%d*)(%D?)(~?)") do
    column = column + (tonumber(gap) or 0)
    if letter ~= "" then
      local kind, cell = letters.kind(game, letter), column <= game.columns and game:cell(column, row)
      if not kind then return ("the FEN has `%s`, which is no piece's letter"):format(letter) end
      if not cell then return ("the FEN has a piece beyond the board, in row %d"):format(row) end
      local piece = game:put(cell, seat_of(game, letter), kind)
      if tilde == "~" then piece = game:promote(piece, kind) end -- it was once a pawn
      piece.has_moved = true
      column = column + 1
    end
  end
  if column ~= game.columns + 1 then return ("row %d of the FEN does not have %d cells"):format(row, game.columns) end
end

local function lay_pieces(game, field)
  local rows = split(field, "[^/]+")
  if #rows ~= game.rows then return ("the FEN has %d rows, and the board has %d"):format(#rows, game.rows) end
  for _, piece in ipairs(game:pieces()) do piece:remove() end
  for index, text in ipairs(rows) do
    local fault = lay_row(game, top_row(game) + 1 - index, text)
    if fault then return fault end
  end
end

---The rook that a letter names: K or Q for the outermost on that side of the king, or else its column.
local function rook_called(game, king, letter)
  local found
  for _, rook in ipairs(game:pieces(king.owner, "rook")) do
    local cell = rook.cell
    local is_named = letter == "k" and cell.column > king.cell.column
      or letter == "q" and cell.column < king.cell.column and not found
      or cell.name:match("%a+") == letter
    if is_named and cell.row == king.cell.row then found = rook end
  end
  return found
end

local function give_rights(game, field)
  for letter in field:gmatch("%a") do
    local seat = seat_of(game, letter)
    local king = game:pieces(seat, "king")[1]
    local rook = king and rook_called(game, king, letter:lower())
    if rook then
      king.has_moved = false
      rook.has_moved = false
    end
    -- Many FENs say `KQkq` whatever the position, but only Chess960's have a rook for it that cannot castle here.
    if rook and king.cell.row == seat.back_row and not castling.has_right(game, seat, rook) then
      return ("the FEN lets the rook on %s castle, and this game does not; is it of `chess960`?"):format(rook.cell)
    end
  end
end

local function read_fen(game, fen)
  local pieces, side, rights, passed, quiet = table.unpack(split(fen, "%S+"), 1, 5)
  local mover = ({ w = game.seats[1], b = game.seats[2] })[(side or "w"):lower()]
  if not mover then return "the FEN must have `w` or `b` after its pieces" end
  if quiet and not quiet:find("^%d%d?%d?%d?$") then return ("the FEN has `%s` for a count of moves"):format(quiet) end
  local fault = lay_pieces(game, pieces or "") or give_rights(game, rights or "")
  if fault then return fault end

  for _, seat in ipairs(game.seats) do seat.vars.runners = {} end
  local passed_cell = passed and passed:find("^%a%d%d?$") and game:cell(passed)
  local beyond = passed_cell and passed_cell:step(mover.next.forward)
  if beyond and beyond.piece and beyond.piece:is("pawn") then en_passant.allow(mover, beyond.piece) end
  game.vars.quiet_since = game.turns - (tonumber(quiet or "") or 0)
  repetition.forget(game)
  game:hand_to(mover)
end

local function write_row(game, row)
  local cells = {}
  for column = 1, game.columns do
    local cell = game:cell(column, row)
    local piece = cell and cell.piece
    cells[column] = piece and game:fen_letter(piece) or " "
  end
  return (table.concat(cells):gsub(" +", string.len))
end

local function write_rights(game)
  local rights = {}
  for _, seat in ipairs(game.seats) do
    local rooks, king = castling.rooks(game, seat), castling.king(game, seat)
    for index = #rooks, 1, -1 do
      local rook = rooks[index]
      local side = rook.cell.column > king.cell.column and "k" or "q"
      local letter = rook_called(game, king, side) == rook and side or rook.cell.name:match("%a+")
      rights[#rights + 1] = in_case_of(game, seat, letter)
    end
  end
  return rights[1] and table.concat(rights) or "-"
end

local function write_fen(game)
  local rows = {}
  for index = 1, game.rows do rows[index] = write_row(game, top_row(game) + 1 - index) end
  local side = game.mover == game.seats[1] and "w" or "b"
  local passed = en_passant.open_cell(game) or "-"
  local fields = { table.concat(rows, "/"), side, write_rights(game), passed, progress.quiet_moves(game), game.round }
  return table.concat(fields, " ")
end

verb { name = "read_fen", help = "(fen) sets the position up, or gives the reason why it cannot.", apply = read_fen }
verb { name = "write_fen", help = "() gives the position as a FEN.", apply = write_fen }

verb {
  name = "fen_letter",
  help = "(piece) gives what stands for it in a FEN.",
  apply = function(game, piece) return in_case_of(game, piece.owner, game:kind(piece.kind).letter) end,
}
