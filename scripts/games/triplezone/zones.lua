local zones = { NAMES = { "low-zone", "middle-zone", "high-zone" } }

---How many more pieces the seat has in a zone than its rival.
---@param game Game
---@param seat Seat
---@param zone string
---@return integer
function zones.margin(game, seat, zone)
  local margin = 0
  for _, cell in ipairs(game:cells(zone)) do
    local owner = cell.owner
    if owner then margin = margin + (owner == seat and 1 or -1) end
  end
  return margin
end

---@param game Game
---@param seat Seat
---@return integer
function zones.held(game, seat)
  local held = 0
  for _, zone in ipairs(zones.NAMES) do
    if zones.margin(game, seat, zone) > 0 then held = held + 1 end
  end
  return held
end

return zones
