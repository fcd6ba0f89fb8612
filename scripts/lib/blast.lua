-- The 3×3 blast that nukes and bombs share.
local blast = {}

---A check for a move whose argument is the blast's centre.
---@param _ Game
---@param centre Cell
---@return Reason
function blast.check(_, centre)
  if #centre:area(1) < 9 then return "the blast must lie wholly on the board" end
end

---@param game Game
---@param centre Cell
function blast.strike(game, centre)
  for _, cell in ipairs(centre:area(1)) do game:destroy(cell) end
end

return blast
