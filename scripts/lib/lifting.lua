-- Second thoughts in a secret setup: `lift`, `lift-all` and `shift`, for a game whose phase `setup` has `place`.
local lifting = {}

---@class Placing
---@field placed_on fun(game: Game, cell: Cell): string? # What the mover has placed on a cell.
---@field take_back fun(game: Game, cell: Cell) # Returns that to the mover's army.
---@field take_back_rest? fun(game: Game) # Undoes whatever else the mover has set up.

---Bots need none of these moves, so they are not listed. A game's own move of the same name takes their place.
---@param keys MoveKeys
local function second_thought(keys)
  keys.phase, keys.free, keys.secret, keys.listed, keys.yields = "setup", true, true, false, true
  move(keys)
end

---@param placing Placing
function lifting.declare(placing)
  local function is_bare(game, cell)
    if not placing.placed_on(game, cell) then return "you have placed nothing on %s", cell end
  end

  second_thought {
    name = "lift",
    help = "Takes back what you have placed on a cell.",
    args = { arg.cell("cell"):inside("home") },
    check = is_bare,
    apply = placing.take_back,
  }

  second_thought {
    name = "lift-all",
    help = "Takes back all that you have placed.",
    apply = function(game)
      for _, cell in ipairs(game.mover:cells("home")) do
        if placing.placed_on(game, cell) then placing.take_back(game, cell) end
      end
      if placing.take_back_rest then placing.take_back_rest(game) end
    end,
  }

  -- It goes through `place`, so that house rules about where things may stand hold for it too.
  second_thought {
    name = "shift",
    help = "Moves what you have placed to a free cell.",
    args = { arg.cell("from"):inside("home"), arg.cell("to"):inside("home") },
    check = {
      is_bare,
      function(game, _, to) return placing.placed_on(game, to) and "%s is taken", to end,
    },
    ensure = function(game, _, to) return not placing.placed_on(game, to) and "it may not be placed on %s", to end,
    apply = function(game, from, to)
      local name = placing.placed_on(game, from)
      placing.take_back(game, from)
      game:perform(game.mover, { "place", name, to })
    end,
  }
end

---The moves that take everything back, and then set it up as `plan` does.
---@param game Game
---@param plan fun(game: Game): Written[]
---@return Written[]
function lifting.afresh(game, plan)
  game:coin() -- so that it differs from a first try that was undone
  local moves = game:try({ "lift-all" }, plan) or {}
  table.insert(moves, 1, { "lift-all" })
  return moves
end

return lifting
