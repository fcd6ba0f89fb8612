-- For a `stuck` hook, which is called when the mover has no ordinary move.
local specials = {}

---@alias Helps fun(game: Game): boolean

---@param game Game
---@param name string
---@param helps? Helps
---@return boolean
local function can_play_held(game, name, helps)
  if not helps then return game:can_move(game.mover, name) end
  for _, move in ipairs(game:moves(name)) do
    if game:try(move, helps) then return true end
  end
  return false
end

---@param game Game
---@param helps? Helps
---@param is_made table<string, boolean> # The free moves that have led here. Each sort is tried only once in a row.
---@return boolean
local function has_way_on(game, helps, is_made)
  for _, special in ipairs(game:specials()) do
    if not special.free and can_play_held(game, special.name, helps) then return true end
  end

  local function goes_on()
    if helps and not helps(game) then return false end
    if game:can_move(game.mover) then return true end
    return not game.changed[1] and has_way_on(game, helps, is_made)
  end

  for _, move in ipairs(game:free_moves()) do
    local name = move[1]
    if not is_made[name] then
      is_made[name] = true
      if game:try(move, goes_on) then return true end
      is_made[name] = false
    end
  end
  return false
end

---Whether the mover can still play its turn: by a special move that it holds, or after a free move such as `buy`.
---@param game Game
---@param helps? Helps # A move counts only if this is true of the position that it would leave.
---@return boolean
function specials.can_play(game, helps)
  return has_way_on(game, helps, {})
end

return specials
