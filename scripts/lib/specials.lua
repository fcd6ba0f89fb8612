-- For a `stuck` hook, which is called when the mover has no ordinary move.
local specials = {}

---Whether the mover holds a special move that it can play.
---@param game Game
---@param helps? fun(game: Game): boolean # A move counts only if this is true of the position that it would leave.
---@return boolean
function specials.can_play(game, helps)
  for _, special in ipairs(game:specials()) do
    if not helps and game:can_move(game.mover, special.name) then return true end
    for _, move in ipairs(helps and game:moves(special.name) or {}) do
      if game:try(move, helps) then return true end
    end
  end
  return false
end

return specials
