-- Algebraic notation, such as `Nf3`, `exd5`, `O-O` and `e8=Q+`: reading it, and writing it.
local castling = require "castling"
local letters = require "lib.letters"

local CHARACTER = "(" .. utf8.charpattern .. ")"
-- `e8=Q`, `e8/Q`, `e8(Q)` and `e8Q`. Each pattern gives the letter, and the place after it.
local PROMOTIONS = { "^ ?[=/] ?" .. CHARACTER .. "()", "^ ?%(" .. CHARACTER .. "%)()", "^" .. CHARACTER .. "()" }

local function column_of(cell) return cell.name:match("%a+") end

---The mover's pieces that can reach a cell. `origin` is as much of their own cell's name as is given.
local function candidates(game, kind, origin, to)
  local column, row, found = origin:match("%a+"), tonumber(origin:match("%d+") or ""), {}
  if kind == "pawn" then column = column or column_of(to) end
  for _, piece in ipairs(game:pieces(game.mover)) do
    local cell = piece.cell
    local fits = piece.kind == (kind or piece.kind) and cell.row == (row or cell.row)
    if fits and piece:moves(to) and column_of(cell) == (column or column_of(cell)) then found[#found + 1] = piece end
  end
  return found
end

---The legal moves that the words could mean, and one that is not legal.
local function meanings(game, kind, origin, to, promoted)
  local legal, illegal = {}, nil
  for _, piece in ipairs(candidates(game, kind, origin, to)) do
    local move = { "move", piece.cell, to, promoted }
    if game:try(move) then legal[#legal + 1] = move else illegal = move end
  end
  return legal, illegal
end

---The one legal move that is meant. If none is legal it gives one that is not, so that its refusal says why.
local function choose(game, word, kind, origin, to, promoted)
  local legal, illegal = meanings(game, kind, origin, to, promoted)
  if legal[2] then return nil, ("%s could be played from %s or from %s"):format(word, legal[1][2], legal[2][2]) end
  if legal[1] or illegal then return legal[1] or illegal end
  return nil, ("%s has no %s that can play %s"):format(game.mover.title, kind or "piece", word)
end

local function read_castling(game, word, is_long)
  local king = castling.king(game, game.mover)
  if not king then return nil, word .. " needs a king that has not moved" end
  for _, to in ipairs(king:moves()) do
    local is_west = to.column < king.cell.column
    if king:manoeuvre_to(to) == "castling" and is_west == is_long then return { "move", king.cell, to } end
  end
  return nil, word .. " needs a rook that has not moved, with nothing between it and the king"
end

local function read_journey(game, word, promoted)
  local start, target = word:lower():gsub("[x:–-]", ""):match("^(%a?%a?%d*)(%a%d+)$")
  local to = target and game:cell(target)
  if not to then return end

  -- A small letter that names a column is one, unless another column follows, or no pawn could be meant.
  local letter = start:sub(1, 1)
  local kind = letter:find("%a") and letters.kind(game, letter)
  local is_column = kind and word:find("^%l") and not start:find("^%a%a") and game:cell(letter .. to.row)
  local is_in_capitals = word:find("^%u%d+%p?%u%d") and not word:find("%l") -- as in `B2B4`
  if kind and not is_column and not is_in_capitals then return choose(game, word, kind, start:sub(2), to, promoted) end
  if start:find("^%a%d+$") then return choose(game, word, nil, start, to, promoted) end
  if not start:find("^%a?$") then return end
  if kind and not candidates(game, "pawn", start, to)[1] then return choose(game, word, kind, "", to, promoted) end
  return choose(game, word, "pawn", start, to, promoted)
end

---The kind that the text begins by promoting to, and the text after that.
local function read_promotion(game, text)
  for _, pattern in ipairs(PROMOTIONS) do
    local letter, after = text:match(pattern)
    local is_letter = letter and letters.plain(letter):find("%a") and not text:find("^[%w.]", after)
    local kind = is_letter and letters.kind(game, letter)
    if kind then return kind, text:sub(after) end
  end
  return nil, text
end

local function read(game, typed)
  local text = typed:gsub("^" .. CHARACTER, letters.plain)
  local castles = text:match("^[Oo0][Oo0–-]*[Oo0]")
  local word = castles or text:match("^[%w:–-]*%d")
  if not word then return end

  local promoted, rest = read_promotion(game, text:sub(#word + 1))
  if rest:find("^[=/]%a") then return nil, ("no piece has the letter in %s%s"):format(word, rest:sub(1, 2)) end
  local move, reason
  if castles then
    move, reason = read_castling(game, word, #word:gsub("[^Oo0]", "") > 2)
  else
    move, reason = read_journey(game, word, promoted)
  end
  if not move then return nil, reason end
  local is_judged = rest:find("^%+[/=-]") -- as in `+-`, where the sign is no check
  return move, is_judged and rest or rest:gsub("^[+#]+", "")
end

---The least that must be said of a piece's cell, to tell its move from another piece's.
local function origin_of(game, piece, to, promoted)
  local from = piece.cell
  local is_pawn_off_column = piece.kind == "pawn" and from.column ~= to.column
  if not is_pawn_off_column and #candidates(game, piece.kind, "", to) == 1 then return "" end
  local origins = is_pawn_off_column and { column_of(from) } or { "", column_of(from), tostring(from.row) }
  for _, origin in ipairs(origins) do
    if #meanings(game, piece.kind, origin, to, promoted) == 1 then return origin end
  end
  return from.name
end

local function spell(game, written)
  local name, from, to, promoted = table.unpack(written, 1, 4)
  if name ~= "move" then return end
  local piece = from.piece
  local manoeuvre = piece:manoeuvre_to(to)
  if manoeuvre == "castling" then return to.column > from.column and "O-O" or "O-O-O" end

  local letter = piece.kind == "pawn" and "" or piece.kind and letters.of(game, piece.kind)
  local promoted_letter = promoted and letters.of(game, promoted)
  if not letter or promoted and not promoted_letter then return end
  local capture = (to.piece or manoeuvre == "en_passant") and "x" or ""
  local promotion = promoted and "=" .. promoted_letter or ""
  return letter .. origin_of(game, piece, to, promoted) .. capture .. to.name .. promotion
end

part {
  notation = read,
  spell = spell,
  spell_after = function(game)
    if game.winners and game.winners[1] then return "#" end
    return game.phase == "play" and game:refuses("check") and "+"
  end,
}
