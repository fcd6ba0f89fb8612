-- The more-squares rule. Each seat keeps its chase of each rival: the pieces that it threatens now, those that have
-- evaded, its own last step, and the position after each of its moves.

local function position(game)
  local cells = {}
  for _, piece in ipairs(game:pieces()) do cells[piece] = piece.cell end
  return { cells = cells, count = game:count() }
end

local function would_repeat(game, earlier, moved, to)
  if earlier.count ~= game:count() or earlier.cells[moved] ~= to then return false end
  for piece, cell in pairs(earlier.cells) do
    if piece ~= moved and piece.cell ~= cell then return false end
  end
  return true
end

-- The rival's pieces beside a cell, each with the cell where it stands.
local function threatened_from(cell, rival)
  local pieces = {}
  for _, beside in ipairs(cell:beside()) do
    if beside.owner == rival then pieces[beside.piece] = beside end
  end
  return pieces
end

local function refuse(game, from, to)
  local piece = from.piece
  if to.piece then return end
  for rival, chase in pairs(game.mover.vars.chases) do
    local is_straight_back = piece == chase.piece and to == chase.from
    for target in pairs(is_straight_back and {} or threatened_from(to, rival)) do
      for _, earlier in ipairs(chase.evaders[target] and chase.positions or {}) do
        if would_repeat(game, earlier, piece, to) then return "this chase has been in that position before" end
      end
    end
  end
end

-- The seat's turn is over: has it evaded this chase?
local function answer(chaser, seat, has_fought)
  local chase, has_evaded = chaser.vars.chases[seat], false
  if not chase then return end
  for piece, before in pairs(has_fought and {} or chase.threatened) do
    if piece.cell ~= before then chase.evaders[piece], has_evaded = true, true end
  end
  chase.threatened = {}
  if not has_evaded then chaser.vars.chases[seat] = nil end
end

-- The seat's turn is over: does it chase this rival?
local function pursue(game, seat, rival, step)
  local cell = step and step.piece.owner == seat and step.piece.cell
  local chases, threatened = seat.vars.chases, cell and threatened_from(cell, rival)
  if not threatened or not next(threatened) then
    chases[rival] = nil
    return
  end
  if not chases[rival] or next(chases[rival].threatened) then chases[rival] = { evaders = {}, positions = {} } end
  local chase = chases[rival]
  chase.threatened, chase.piece, chase.from = threatened, step.piece, step.from
  table.insert(chase.positions, position(game))
end

-- With four seats a chase outlasts other seats' fights, but no position that had this piece can come back.
local function forget(game, piece)
  for _, seat in ipairs(game.seats) do
    for _, chase in pairs(seat.vars.chases) do
      chase.positions, chase.threatened[piece], chase.evaders[piece] = {}, nil, nil
      if chase.piece == piece then chase.piece = nil end
    end
  end
end

rule {
  name = "no-chasing",
  help = "A chase may not come back to a position that it has been in.",
  rules = [[A chase is a run of moves that each end beside an enemy piece, which then moves away. Only the first may
    be an attack. Taking the last move straight back is left to the two-squares rule.]],
  needs = {
    verbs = { "is_back_row" },
    without = { "fog", "simultaneous" },
    reason = "it compares whole positions of a Stratego, turn by turn",
  },
  vars = { last_step = public(), turn_had_fight = false },
  seat_vars = { chases = {} },
  forbid = { move = refuse },

  after = {
    move = function(game, from, to)
      if to.owner == game.mover then game.vars.last_step = { piece = to.piece, from = from } end
    end,
  },

  wrap = {
    fight = function(game, inner, attacker, ...)
      game.vars.turn_had_fight, game.vars.last_step = true, { piece = attacker }
      return inner(attacker, ...)
    end,
  },

  on = {
    leave = forget,
    turn_end = function(game)
      local seat, vars = game.mover, game.vars
      for _, rival in ipairs(seat:rivals()) do
        answer(rival, seat, vars.turn_had_fight)
        -- A fight ends a chase, and the piece that survives it may begin the next.
        if vars.turn_had_fight then seat.vars.chases[rival] = nil end
        pursue(game, seat, rival, vars.last_step)
      end
      vars.last_step, vars.turn_had_fight = nil, false
    end,
  },
}
