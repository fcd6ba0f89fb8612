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

---Black's points, and white's.
function scoring.points(game)
  local black, white = table.unpack(game.seats)
  local points, is_counted = { [black] = game:count(black), [white] = game:count(white) + scoring.komi(game) }, {}
  for _, cell in ipairs(game:cells()) do
    if cell.empty and not is_counted[cell] then
      local area = cell:group()
      local owner = encloser(area)
      if owner then points[owner] = points[owner] + #area end
      for _, counted in ipairs(area) do is_counted[counted] = true end
    end
  end
  return points[black], points[white]
end

function scoring.finish(game)
  local black, white = scoring.points(game)
  if black == white then return game:tie(("%g points each"):format(black)) end
  local result = ("%g points to %g"):format(math.max(black, white), math.min(black, white))
  game:win(game.seats[black > white and 1 or 2], result)
end

return scoring
