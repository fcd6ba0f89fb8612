-- Algebraic notation, such as `Nf3`, `exd5`, `O-O` and `e8=Q+`, and all else that stands in a PGN file.

local KINDS = { k = "king", q = "queen", r = "rook", b = "bishop", n = "knight", p = "pawn" }

-- Tags, comments, side lines, results, move numbers and judgements. Each pattern gives the text after one.
local ASIDES = {
  '^%[%s*%w+%s*".-"%s*%](.*)', "^{.-}(.*)", "^;[^\n]*(.*)", "^1%-0(.*)", "^0%-1(.*)", "^1/2%-1/2(.*)", "^½%-½(.*)",
  "^%*(.*)", "^%d+%.+(.*)", "^%.+(.*)", "^…(.*)", "^%$%d+(.*)", "^[!?]+(.*)", "^e%.p%.(.*)",
  "^%+/?[=%-](.*)", "^[=%-]/?%+(.*)", "^=(.*)",
}

---The text after the side line that it begins with, or all of it if that is not closed. A bracket in a comment is none.
local function after_side_line(text)
  local masked = text:gsub("{[^}]*}?", function(comment) return (" "):rep(#comment) end)
  return text:sub(masked:match("^%b()()") or 1)
end

local function after_aside(text)
  for _, pattern in ipairs(ASIDES) do
    local rest = text:match(pattern)
    if rest then return rest end
  end
  if text:match("^%(") then return after_side_line(text) end
  if text:match("^{") then return text end -- it goes on in the next line
end

local function castle(game, word, side)
  local king = game:pieces(game.mover, "king")[1]
  local is_at_home = king and king.cell:inside("throne", game.mover)
  if not is_at_home then return nil, word .. " needs the king on its first cell" end
  if king.has_moved then return nil, word .. " needs a king that has not moved" end
  return { "move", king.cell, king.cell:step(side):step(side) }
end

---The mover's pieces that a move could mean. `origin` is as much of their cell's name as is given.
local function candidates(game, kind, origin, to)
  local column, row, found = origin:match("%a"), origin:match("%d"), {}
  if kind == "pawn" then column = column or to.name:match("%a") end
  for _, piece in ipairs(game:pieces(game.mover, kind)) do
    local name = piece.cell.name
    if name:find(column or "", 1, true) and name:find(row or "", 1, true) and piece:moves(to) then
      found[#found + 1] = piece
    end
  end
  return found
end

---The one legal move that is meant. If none is legal it gives one that is not, so that its refusal says why.
local function choose(game, word, kind, origin, to, promoted)
  local legal, illegal = {}, nil
  for _, piece in ipairs(candidates(game, kind, origin, to)) do
    local move = { "move", piece.cell, to, promoted }
    if game:try(move) then legal[#legal + 1] = move else illegal = move end
  end
  if legal[2] then return nil, ("%s could be played from %s or from %s"):format(word, legal[1][2], legal[2][2]) end
  if legal[1] or illegal then return legal[1] or illegal end
  return nil, ("%s has no %s that can play %s"):format(game.mover.title, kind or "piece", word)
end

local function read_move(game, word)
  local plain = word:lower():gsub("[x:=%-]", "")
  if plain == "oo" or plain == "00" then return castle(game, word, "e") end
  if plain == "ooo" or plain == "000" then return castle(game, word, "w") end

  local start, target, last = plain:match("^(%a?%a?%d?)(%a%d)([qrbn]?)$")
  local to, promoted = target and game:cell(target), KINDS[last]
  if not to then return end

  -- `b` is a column, unless it is a capital, or another column follows, or no pawn could be meant.
  local letter = start:sub(1, 1)
  local is_column = letter == "b" and word:sub(1, 1) == "b" and not start:match("^b%a")
  if KINDS[letter] and not is_column then return choose(game, word, KINDS[letter], start:sub(2), to, promoted) end
  if start:match("^%a%d$") then return choose(game, word, nil, start, to, promoted) end
  if #start > 1 then return end
  if is_column and not candidates(game, "pawn", start, to)[1] then return choose(game, word, "bishop", "", to) end
  return choose(game, word, "pawn", start, to, promoted)
end

part {
  notation = function(game, typed)
    local text = typed:gsub("–", "-") -- books print a dash in `0–0` and `1–0`
    if text:match('^%[%s*FEN') then return nil, "a record cannot begin from a FEN; set the position up with `put`" end
    local after = after_aside(text)
    if after then return false, after end

    local word, rest = text:match("^([%w:=%-]+)[+#!?]*(.*)")
    if not word then return end
    local move, reason = read_move(game, word)
    return move, move and rest or reason
  end,
}
