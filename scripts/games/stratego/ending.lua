-- How the game ends: a flag falls, or a seat is stuck.

---@class Game
---@field lose_flag fun(game: Game, seat: Seat)
---@field test_stuck fun(game: Game)
---@field is_back_row fun(game: Game, cell: Cell, seat: Seat): boolean

verb {
  name = "lose_flag",
  help = "(seat) follows when its flag has fallen.",
  apply = function(game, seat) game:eliminate(seat, "the flag has fallen") end,
}

verb {
  name = "test_stuck",
  help = "() ends the game, between turns, if a seat cannot move.",
  apply = function(game)
    local mover = game.mover
    local other = mover.next
    if not game:can_move(mover) then game:eliminate(mover, mover.title .. " cannot move") end
    if not game:can_move(other) then game:eliminate(other, other.title .. " cannot move") end
  end,
}

verb {
  name = "is_back_row",
  help = "(cell, seat) says whether the cell is on that seat's back row.",
  apply = function(_, cell, seat) return cell.row == seat.back_row end,
}

-- A special move may remove a flag, or take it over, without destroying it.
local function watch_flags(game)
  for _, seat in ipairs(game.seats) do
    local has_flag = game:count(seat, "flag") > 0
    if seat.vars.has_flag and not has_flag and seat.playing then game:lose_flag(seat) end
    seat.vars.has_flag = has_flag
  end
end

part {
  seat_vars = { has_flag = secret(false) },
  wrap = {
    destroy = function(game, inner, cell)
      local piece = cell.piece
      inner(cell)
      if piece and piece.owner and piece:is("flag") and not piece.cell then
        piece.owner.vars.has_flag = false
        game:lose_flag(piece.owner)
      end
    end,
  },
  on = { turn_start = watch_flags },
  standstill = function(game) game:test_stuck() end,
}
