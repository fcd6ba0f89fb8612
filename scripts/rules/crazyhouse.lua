local letters = require "lib.letters"

local function pocket_it(_, piece)
  if not piece.owner or piece:is("king") or not piece.mobile then return end
  piece.owner.next:pile("pocket"):add(piece.was_pawn and "pawn" or piece.kind)
end

local function promote(_, inner, pawn, kind)
  local piece = inner(pawn, kind)
  piece.was_pawn = true
  return piece
end

---A position comes again only with the same pieces in the pockets.
local function situation(game, inner)
  local board = inner()
  local pocket = game.seats[1]:pile("pocket"):items()
  table.sort(pocket)
  return board and board .. " " .. table.concat(pocket, " ")
end

---A FEN has the pockets in brackets, as in `[Qnn]`, or as one more row.
local function read_fen(game, inner, typed)
  local fen = typed:gsub("^(" .. ("[^/]+"):rep(game.rows, "/") .. ")/(%a*)", "%1[%2]")
  for _, seat in ipairs(game.seats) do seat:pile("pocket"):clear() end
  for letter in (fen:match("%[(%a*)%]") or ""):gmatch(".") do
    local kind = letters.kind(game, letter)
    if not kind then return ("the FEN has `%s`, which is no piece's letter"):format(letter) end
    game.seats[letter:find("%u") and 1 or 2]:pile("pocket"):add(kind)
  end
  return inner((fen:gsub("%[[%a-]*%]", "")))
end

local function write_fen(game, inner)
  local pockets = {}
  for index, seat in ipairs(game.seats) do
    for _, kind in ipairs(seat:pile("pocket"):items()) do
      local letter = game:kind(kind).letter
      pockets[#pockets + 1] = index == 1 and letter:upper() or letter:lower()
    end
  end
  return (inner():gsub(" ", pockets[1] and "[" .. table.concat(pockets) .. "] " or " ", 1))
end

---`N@f3`, or `@e4` for a pawn.
local function read_drop(game, text)
  local letter, name, rest = text:match("^(%a?)@(%a%d+)[+#]*(.*)")
  local kind = letter and letters.kind(game, letter == "" and "P" or letter)
  if kind and game.phase == "play" and game:cell(name) then return { "drop", kind, game:cell(name) }, rest end
end

local function spell_drop(game, written)
  local name, kind, cell = table.unpack(written, 1, 3)
  local letter = name == "drop" and letters.of(game, kind)
  return letter and letter .. "@" .. cell.name
end

rule {
  name = "crazyhouse",
  help = "In chess, a piece that you take goes to your pocket, and you may drop it as your own.",
  rules = "A promoted piece goes to the pocket as a pawn.",
  needs = { verbs = { "promote", "situation", "read_fen" }, reason = "it is for chess" },
  piece_vars = { was_pawn = public() },
  waive = { "fifty-moves" },
  wrap = {
    promote = promote,
    situation = situation,
    read_fen = read_fen,
    write_fen = write_fen,
    fen_letter = function(_, inner, piece) return inner(piece) .. (piece.was_pawn and "~" or "") end,
  },
  on = { destroyed = pocket_it },
  notation = read_drop,
  spell = spell_drop,
}

pile { name = "pocket", each_seat = true, holds = "kinds" }

move {
  name = "drop",
  help = "Puts a piece from your pocket on an empty cell. You may type `N@f3`.",
  args = { arg.item("kind", "pocket"), arg.cell("cell"):empty() },
  check = function(game, kind, cell)
    local is_end_row = cell.row == game.mover.back_row or cell.row == game.mover.far_row
    if kind == "pawn" and is_end_row then return "no pawn is dropped on the first or the last row" end
  end,
  apply = function(game, kind, cell)
    local piece = game:put(cell, game.mover, game.mover:pile("pocket"):take(kind))
    piece.has_moved = true -- so a rook that is dropped cannot castle
  end,
}
