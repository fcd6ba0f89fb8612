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
    if not game:ends_by("cannot-move") or game:all_can_move() then return end
    for _, seat in ipairs { game.mover, game.mover.next } do
      if not game:can_move(seat) then game:eliminate(seat, seat.title .. " cannot move") end
    end
  end,
}

verb {
  name = "is_back_row",
  help = "(cell, seat) says whether the cell is on that seat's back row.",
  apply = function(_, cell, seat) return cell.row == seat.back_row end,
}

local function mourn(game, piece, seat)
  if not piece:is("flag") or seat.vars.has_lost_flag then return end
  piece:reveal()
  seat.vars.has_lost_flag = true
  game:lose_flag(seat)
end

ending {
  name = "flag",
  help = "A seat whose flag falls loses.",
  seat_vars = { has_lost_flag = false },
  wrap = {
    -- At once, since taking the flag comes before whatever else the move meets.
    destroy = function(game, inner, cell)
      local piece = cell.piece
      inner(cell)
      if piece and piece.owner and not piece.cell then mourn(game, piece, piece.owner) end
    end,
  },
  -- A special move may also remove a flag, or take it over.
  on = { leave = mourn },
}

ending { name = "cannot-move", help = "A seat that cannot move loses." }

part { standstill = function(game) game:test_stuck() end }
