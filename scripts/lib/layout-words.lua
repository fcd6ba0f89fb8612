-- The ways in which players write the pieces of a layout.
local fold = require("lib.layout-text").fold

local layout_words = {}

---The kind that each word stands for.
---@alias Spellings table<string, Kind>

---The names and symbols that the game shows for the seat's army.
---@param game Game
---@param seat Seat
---@return Spellings
function layout_words.as_shown(game, seat)
  local kinds = {}
  for _, kind in ipairs(game:kinds()) do
    if kind.counts[seat] > 0 or seat:pile("army"):count(kind.name) > 0 then
      for _, word in ipairs { kind.letter, kind.symbol, kind.title, kind.name } do kinds[fold(word)] = kind end
    end
  end
  return kinds
end

---Stratego's two numberings, for an army whose marshal is shown as 10. In the new one players also write 1 for the spy,
---and M for the marshal. In the old one 1 is the marshal, and 9 a scout.
---@param shown Spellings
---@return Spellings? new, Spellings? old
function layout_words.numberings(shown)
  if not shown.marshal or shown["10"] ~= shown.marshal then return end
  local new, old = { ["1"] = shown.spy, m = shown.marshal }, {}
  for word, kind in pairs(shown) do
    local number = word:find("^%d+$") and tonumber(word)
    new[word], old[number and tostring(11 - number) or word] = kind, kind
  end
  return new, old
end

---A row's words, one for each cell. Symbols of one character may be run together, as in `9..B`, and so may 10.
---@param words string[]
---@param width integer
---@param kinds Spellings
---@return string[]
function layout_words.split(words, width, kinds)
  if #words == width then return words end
  local cells = {}
  for _, word in ipairs(words) do
    if kinds[fold(word)] then
      cells[#cells + 1] = word
    else
      for symbol in word:gmatch(utf8.charpattern) do
        if symbol == "0" and cells[#cells] == "1" then cells[#cells] = "10" else cells[#cells + 1] = symbol end
      end
    end
  end
  return (#cells == width or #words == 1) and cells or words
end

return layout_words
