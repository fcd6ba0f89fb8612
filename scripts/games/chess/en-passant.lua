-- A pawn that has run past a rival's may be taken, but only in that rival's next turn.
local en_passant = {}

-- The pawn that a seat may take, by how many turns the seat will have had before the one in which it may.
part { seat_vars = { runners = {} } }

function en_passant.allow(taker, pawn)
  taker.vars.runners[taker.turns] = pawn
end

---Call it before a pawn moves.
function en_passant.note_move(game, pawn, to)
  if math.abs(to.row - pawn.cell.row) ~= 2 or to.column ~= pawn.cell.column then return end
  local rival = game.mover.next
  for _, side in ipairs { "e", "w" } do
    local neighbour = to:step(side)
    if neighbour and neighbour.owner == rival then return en_passant.allow(rival, pawn) end
  end
end

local function runner_for(seat)
  local runner = seat.vars.runners[seat.turns]
  return runner and runner.cell and seat:opposes(runner.owner) and runner
end

---What the mover's pawn would take, by a diagonal step to an empty cell.
function en_passant.prey(game, from, to)
  local runner = runner_for(game.mover)
  return runner and runner.cell == game:cell(to.column, from.row) and runner
end

---The cell on which the mover can take en passant now, if there is one.
function en_passant.open_cell(game)
  local runner = runner_for(game.mover)
  local passed = runner and runner.cell:step(game.mover.forward)
  if not passed then return end
  for _, pawn in ipairs(game:pieces(game.mover, "pawn")) do
    if pawn:manoeuvre_to(passed) == "en_passant" and game:try { "move", pawn.cell, passed } then return passed end
  end
end

return en_passant
