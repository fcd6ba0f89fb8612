-- A seat scores its stones and the empty cells that reach only them.
local scoring = {}

---The seat whose stones are the only ones that some empty cells reach, if there is one.
local function encloser(cells)
  local found
  for _, cell in ipairs(cells) do
    for _, neighbour in ipairs(cell:beside()) do
      local owner = neighbour.owner
      if owner and found and owner ~= found then return nil end
      found = owner or found
    end
  end
  return found
end

function scoring.komi(game) return game.vars.komi or game.options.komi end

---For each seat, the empty cells that reach only its stones.
function scoring.territories(game)
  local owned, is_counted = {}, {}
  for _, seat in ipairs(game.seats) do owned[seat] = {} end
  for _, cell in ipairs(game:cells()) do
    if cell.empty and not is_counted[cell] then
      local area = cell:group()
      local territory = owned[encloser(area)]
      if territory then table.move(area, 1, #area, #territory + 1, territory) end
      for _, counted in ipairs(area) do is_counted[counted] = true end
    end
  end
  return owned
end

---Black's points, and white's.
function scoring.points(game)
  local black, white = table.unpack(game.seats)
  local owned = scoring.territories(game)
  return game:count(black) + #owned[black], game:count(white) + #owned[white] + scoring.komi(game)
end

function scoring.finish(game)
  local black, white = scoring.points(game)
  if black == white then return game:tie(("%g points each"):format(black)) end
  local result = ("%g points to %g"):format(math.max(black, white), math.min(black, white))
  game:win(game.seats[black > white and 1 or 2], result)
end

return scoring
