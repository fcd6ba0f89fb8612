-- The blast that nukes and bombs share: a cell and its neighbours, which on squares make 3×3.
local blast = {}

---A check for a move whose argument is the blast's centre.
---@param game Game
---@param centre Cell
---@return Reason
function blast.check(game, centre)
  if #centre:area(1) <= #game.directions then return "the blast must lie wholly on the board" end
end

---@param game Game
---@param centre Cell
function blast.strike(game, centre)
  for _, cell in ipairs(centre:area(1)) do game:destroy(cell) end
end

return blast
