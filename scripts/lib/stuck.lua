-- For a `standstill` hook, in a game that ends when the seat to move has nothing to play.

---Whether the mover has no legal move: no ordinary one, and none of the special moves that it holds.
---@param game Game
---@param helps? fun(game: Game): boolean # A special move counts only if this is true of the position that it leaves.
---@return boolean
local function is_stuck(game, helps)
  if game:can_move(game.mover) then return false end
  for _, special in ipairs(game:specials()) do
    if not helps and game:can_move(game.mover, special.name) then return false end
    for _, move in ipairs(helps and game:moves(special.name) or {}) do
      if game:try(move, helps) then return false end
    end
  end
  return true
end

return is_stuck
