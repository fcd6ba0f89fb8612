-- The letters that stand for kinds of piece, in algebraic notation and in FEN.
local letters = {}

local FIGURINES = {
  ["♔"] = "K", ["♕"] = "Q", ["♖"] = "R", ["♗"] = "B", ["♘"] = "N", ["♙"] = "P",
  ["♚"] = "K", ["♛"] = "Q", ["♜"] = "R", ["♝"] = "B", ["♞"] = "N", ["♟"] = "P",
}

---The letter that a figurine stands for. Any other character is left as it is.
---@param character string
---@return string
function letters.plain(character) return FIGURINES[character] or character end

---The name of the first kind that has this letter, in either case.
---@param game Game
---@param letter string
---@return string?
function letters.kind(game, letter)
  local wanted = letters.plain(letter):upper()
  for _, kind in ipairs(game:kinds()) do
    if kind.letter:upper() == wanted then return kind.name end
  end
end

---A kind's letter, unless that would be read as something else.
---@param game Game
---@param kind string
---@return string?
function letters.of(game, kind)
  local letter = game:kind(kind).letter:upper()
  return #letter == 1 and letters.kind(game, letter) == kind and letter or nil
end

return letters
