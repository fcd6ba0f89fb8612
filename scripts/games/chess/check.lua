-- No move may leave the mover's king attacked.

---@class Game
---@field in_check fun(game: Game, seat: Seat, cell?: Cell): boolean

verb {
  name = "in_check",
  help = "(seat, cell) says whether the seat's king is in check or, given a cell, whether it would be there.",
  apply = function(game, seat, cell)
    if cell then return cell:attacked_by(seat.next) end
    return game:attacked(seat, "king") ~= nil
  end,
}

---A free move that leaves the board alone, such as `buy`, may be the first step out of check.
local function only_prepares(game)
  return not game.changed[1] and game.move and game.move.free
end

check {
  name = "check",
  help = "No move, special or not, may leave the mover's king attacked.",
  ensure = function(game)
    if game:in_check(game.mover) and not only_prepares(game) then return "it would leave the king attacked" end
  end,
}

local function kings_in_check(game)
  local cells = {}
  for _, seat in ipairs(game.seats) do
    local king = game:pieces(seat, "king")[1]
    if king and game:in_check(seat) then table.insert(cells, king.cell) end
  end
  return { cells = cells, color = "red", label = "in check" }
end

part {
  status = function(game) return not game.winners and game:refuses("check") and game.mover.title .. " is in check" end,
  highlight = kings_in_check,
}
