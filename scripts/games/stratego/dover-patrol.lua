-- Dover Patrol: a table of special fights, mines that strike first, and flags that are carried home.
local hunting = require "lib.hunting"

require "step-and-attack"

mark {
  name = "flag", symbol = "⚑", letter = "F", picture = "marks/flag.svg",
  help = "A piece that stops here carries it.",
}

terrain {
  name = "base", symbol = "⌂", letter = "^", color = "#d7af5f", picture = "terrain/base.svg",
  help = "The game is won here.",
}

local function base_of(seat)
  return seat:cells("base")[1]
end

local function is_any(piece, kinds)
  return kinds and kinds[1] and piece:is(table.unpack(kinds))
end

-- What the row for `piece` says of a fight with `other`.
local function ruling(row, other)
  if is_any(other, row.loses_to) then return "loses" end
  return is_any(other, row.nothing_with) and "nothing" or row.otherwise
end

local AS_ATTACKER = { wins = "defender", loses = "attacker", nothing = "neither" }
local AS_DEFENDER = { wins = "attacker", loses = "defender", nothing = "neither" }

local function judge(game, by_rank, attacker, defender)
  for _, row in ipairs(game.options.duels) do
    if attacker.kind == row.kind then return AS_ATTACKER[ruling(row, defender)] end
    if defender.kind == row.kind then return AS_DEFENDER[ruling(row, attacker)] end
  end
  return by_rank(attacker, defender)
end

-- A piece carries the flags on its cell, but for its own on its own base.
local function carried_flags(game, cell)
  local owners = {}
  for _, seat in ipairs(game.seats) do
    local is_at_home = seat == cell.owner and cell == base_of(seat)
    if cell:marked("flag", seat) and not is_at_home then owners[#owners + 1] = seat end
  end
  return owners
end

local function shift_flags(owners, from, to)
  for _, seat in ipairs(owners) do
    from:unmark("flag", seat)
    to:mark("flag", seat)
  end
end

local function has_won(game, seat)
  local rival = seat.next
  if game.options.goal == "base" then return base_of(rival).owner == seat end
  return base_of(seat):marked("flag", seat) and base_of(seat):marked("flag", rival)
end

local function winner(game)
  for _, seat in ipairs(game.seats) do
    if has_won(game, seat) then return seat end
  end
end

local function mine_ahead(game, piece)
  local cell = piece.cell
  local ahead = cell:step(piece.owner.forward)
  local mine = ahead and not cell:walled(ahead) and piece.owner:opposes(ahead.owner) and ahead.piece
  return mine and mine:is("mine", "mine-layer") and game:judge(piece, mine) == "attacker" and mine
end

local function travel(game, inner, piece, to)
  local from = piece.cell
  local flags = carried_flags(game, from)
  inner(piece, to)
  shift_flags(flags, from, to)
  local mine = mine_ahead(game, piece)
  if not mine then return not winner(game) end
  mine:narrow_to("mine", "mine-layer")
  game:say("%s runs onto something at %s", piece, mine.cell)
  game:fight(piece, mine)
end

move {
  name = "hand",
  help = "Passes the flags that a piece carries to a neighbour that can move.",
  args = { arg.cell("from"):mine(), arg.cell("to"):beside("from"):mine():mobile() },
  precheck = function(game)
    if game.options.goal == "base" then return "there are no flags in this game" end
  end,
  check = function(game, from)
    if not carried_flags(game, from)[1] then return ("the piece at %s carries no flag"):format(from) end
  end,
  apply = function(game, from, to) shift_flags(carried_flags(game, from), from, to) end,
}

rule {
  name = "dover-patrol",
  waive = { "flag" },
  help = "Bring the enemy flag to your base, while your own is there.",
  rules = [[A piece that stops on a flag carries it, but for its own on its own base, and drops it where it falls.
    A move that ends straight in front of an enemy mine or mine layer that beats the mover is fought at once.
    A seat that is to move and cannot loses, if the other's flag is on its base; otherwise it is a draw.]],
  options = {
    goal = option("flags", { choices = { "flags", "base" }, help = "With base, a move onto the enemy base wins." }),
    duels = option({}, { help = "The fights that ranks do not settle; the first row that fits counts." }),
  },

  setup = function(game)
    for _, seat in ipairs(game.seats) do
      base_of(seat).terrain = "base"
      if game.options.goal == "flags" then base_of(seat):mark("flag", seat) end
    end
  end,

  wrap = {
    judge = judge,
    travel = travel,
    test_stuck = function(game)
      local mover, other = game.mover, game.mover.next
      if not game:ends_by("cannot-move") or game:can_move(mover) then return end
      local reason = mover.title .. " cannot move"
      local is_won = game.options.goal == "base" or base_of(other):marked("flag", other)
      if is_won then game:win(other, reason) else game:tie(reason) end
    end,
  },

  status = function(game)
    local places = {}
    for _, seat in ipairs(game.seats) do
      for _, cell in ipairs(game:marked("flag", seat)) do places[#places + 1] = ("%s's at %s"):format(seat, cell) end
    end
    return places[1] and "flags: " .. table.concat(places, ", ")
  end,

  -- Bots are drawn to every flag that is not yet theirs, and take home what they carry.
  evaluate = function(game, seat)
    local worth, base = 0, base_of(seat)
    for _, cell in ipairs(game:marked("flag")) do
      if cell.owner == seat or cell == base then worth = worth + 0.4 - cell:distance(base) / 50 end
    end
    return worth
  end,

  promising = function(game)
    local seat, moves, loose, _, steps = game.mover, {}, {}, hunting.sort_moves(game)
    local base = base_of(seat)
    for _, cell in ipairs(game.options.goal == "base" and { base_of(seat.next) } or game:marked("flag")) do
      if cell.owner ~= seat and cell ~= base then loose[#loose + 1] = cell end
    end
    hunting.add_approaches(game, moves, steps, { base }, function(piece)
      return carried_flags(game, piece.cell)[1] and 1
    end)
    hunting.add_approaches(game, moves, steps, loose, function(piece, distance) return (piece.rank or 0) - distance end)
    return moves
  end,
}

ending {
  name = "base",
  help = "A seat wins with both flags on its base or, with the goal `base`, by reaching the enemy's.",
  ending = function(game)
    local seat, reason = winner(game), game.options.goal == "base" and "a base is taken" or "both flags are home"
    if seat then game:win(seat, reason) end
  end,
}

ending { name = "cannot-move", amends = true, help = "The game ends when the seat to move cannot." }
