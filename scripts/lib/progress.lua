-- Counts the moves since a game last made progress, for a draw that ends one which goes nowhere.
local progress = {}

part { vars = { quiet_since = 0 } } -- how many turns were over when the count began

---Begins the count again, after the present move.
---@param game Game
function progress.note(game)
  local vars, now = game.vars, game.turns + 1
  -- The count is no secret, even if the move is.
  if game.has_fog and vars.quiet_since ~= now then game:announce("the count of quiet moves begins again") end
  vars.quiet_since = now
end

---@param game Game
---@return integer
function progress.quiet_moves(game)
  return game.turns - game.vars.quiet_since
end

return progress
