-- The rules that depend on earlier moves: en passant, the right to castle, and the draws.
local history = {}

local QUIET_MOVES = 100

---Notes a capture or a pawn's move. `runner` is a pawn that may be taken en passant.
local function note_progress(game, runner)
  local vars, now = game.vars, game.turns + 1
  -- The count is no secret, even if the move is.
  if game.has_fog and vars.quiet_since ~= now then game:announce("the count of quiet moves begins again") end
  vars.quiet_since, vars.runner = now, runner
end

local function has_rival_beside(game, cell)
  for _, side in ipairs { "e", "w" } do
    local neighbour = cell:step(side)
    if neighbour and neighbour.owner == game.mover.next then return true end
  end
  return false
end

function history.note_pawn_move(game, from, to)
  note_progress(game, from:distance(to) == 2 and has_rival_beside(game, to) and from.piece or nil)
end

---What a pawn would take by a diagonal step: the piece there, or a pawn that has just run past.
function history.prey(game, from, to)
  if to.piece then return to.piece end
  local runner = game.vars.runner
  if not runner or game.turns ~= game.vars.quiet_since then return end
  if runner.cell == game:cell(to.column, from.row) and game.mover:opposes(runner.owner) then return runner end
end

local function is_unmoved(piece, seat, kind)
  return piece and piece.kind == kind and piece.owner == seat and not piece.has_moved
end

function history.may_castle(rook, seat)
  return is_unmoved(rook, seat, "rook") and rook.cell:inside("corners", seat)
    and is_unmoved(seat:cells("throne")[1].piece, seat, "king")
end

---Rights to castle are only ever lost, so their number is enough to tell positions apart.
function history.count_rights(game)
  if game.has_fog then return end -- their number would give moves away
  local rights = 0
  for _, seat in ipairs(game.seats) do
    for _, corner in ipairs(seat:cells("corners")) do
      if history.may_castle(corner.piece, seat) then rights = rights + 1 end
    end
  end
  game.vars.rights = rights
end

local function can_take_en_passant(game)
  local runner = game.vars.runner
  if not (runner and runner.cell) then return false end
  local passed = runner.cell:step(game.mover.forward)
  for _, pawn in ipairs(passed and passed:attackers() or {}) do
    if pawn.kind == "pawn" and game:try { "move", pawn.cell, passed } then return true end
  end
  return false
end

---Counts the present position, and says how often the mover has had it.
local function count_position(game, rights)
  local seen, key = game.mover.vars.seen, game.position + rights
  local times = (seen[key] or 0) + 1
  seen[key] = times
  return times
end

---Mate needs more than one knight, or than bishops that are all on one colour.
local function has_too_little_material(game)
  if game:count(nil, "slight") < game:count() then return false end
  local colours = { [0] = 0, [1] = 0 }
  for _, bishop in ipairs(game:pieces(nil, "bishop")) do colours[(bishop.cell.column + bishop.cell.row) % 2] = 1 end
  return game:count(nil, "knight") + colours[0] + colours[1] <= 1
end

local function test_draws(game)
  local vars = game.vars
  local quiet = game.turns - vars.quiet_since
  if quiet == 0 and can_take_en_passant(game) then return end -- such a position never comes again
  local is_third = count_position(game, vars.rights) >= 3 and not game.has_fog -- in fog all positions look alike
  if is_third then return game:tie("the same position for the third time") end
  if quiet >= QUIET_MOVES then return game:tie(QUIET_MOVES .. " moves with no capture or pawn move") end
  local may_have_less = quiet <= 1 or vars.is_edited
  if may_have_less and has_too_little_material(game) then game:tie("too little material to mate") end
end

part {
  vars = { quiet_since = 0, runner = public(), rights = 4, is_edited = false },
  seat_vars = { seen = {} },
  standstill = test_draws,
  on = {
    leave = function(game, piece)
      note_progress(game)
      if piece.kind == "rook" and not piece.has_moved then history.count_rights(game) end
    end,
    -- A position that is set up by hand has been there once.
    edit = function(game)
      game.vars.is_edited = true
      history.count_rights(game)
      local seen, key = game.mover.vars.seen, game.position + game.vars.rights
      seen[key] = seen[key] or 1
    end,
  },
}

return history
