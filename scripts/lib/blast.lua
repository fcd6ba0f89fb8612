-- The blast that nukes and bombs share: a cell and its neighbours, which on squares make 3×3.
local blast = {}

---A check for a move whose argument is the blast's centre.
---@param game Game
---@param centre Cell
---@return Reason
function blast.check(game, centre)
  if #centre:area(1) <= #game.directions then return "the blast must lie wholly on the board" end
end

---The `area` of such a move.
---@param _ Game
---@param centre Cell
---@return Cell[]
function blast.area(_, centre) return centre:area(1) end

---@param game Game
---@param centre Cell
function blast.strike(game, centre)
  for _, cell in ipairs(blast.area(game, centre)) do game:destroy(cell) end
end

return blast
