-- Ready-made `notation` hooks. They read only moves, and leave a record's tags, numbers and remarks to the core.
local notation = {}

---@alias Notation fun(game: Game, text: string): Written|false|nil, string?

---Reads cells that are written one after another, as in `h8i9j10`.
---@param name string # of the move that takes a cell
---@param pass? string # a move that records leave out, which is made for a seat that has no other
---@return Notation
function notation.cells(name, pass)
  return function(game, text)
    local cell, rest = text:match("^(%a%a?%d+)(.*)")
    if not cell then return end
    if not game:cell(cell) then return nil, cell .. " is not on the board" end
    if pass and not game:can_move(game.mover) then return { pass }, text end
    return { name, game:cell(cell) }, rest
  end
end

---Reads columns that are written by their numbers, as in `4453`.
---@param name string # of the move that takes a column
---@return Notation
function notation.columns(name)
  return function(game, text)
    local digit, rest = text:match("^(%d)(.*)")
    local is_number_or_result = text:find("^%d%d?%.") or text:find("^[012][/–-]")
    if not digit or is_number_or_result then return end
    if game.columns > 9 then return nil, "with more than nine columns a number could mean two moves; use letters" end

    local column = math.tointeger(digit) --[[@as integer]]
    if column < 1 or column > game.columns then
      return nil, ("there is no column %d; they run from 1 to %d"):format(column, game.columns)
    end
    return { name, ("abcdefghi"):sub(column, column) }, rest
  end
end

return notation
