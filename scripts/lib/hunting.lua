-- Hints for bots, in games of hidden armies: count the material, attack, and close in.
local hunting = {}

local MOST_ATTACKS, MOST_STEPS = 12, 4

---The worth of a seat's pieces, of which a whole army's is about 2.
---@param game Game
---@param seat Seat
---@return number
function hunting.material(game, seat)
  local worth = 4 * seat:pile("army"):count()
  for _, piece in ipairs(game:pieces(seat)) do
    local rank = piece.rank
    worth = worth + (rank and 3 + rank * rank / 8 or 3)
  end
  return worth / 120
end

---The mover's legal moves, sorted into those aimed at an enemy, plain steps, and the rest.
---@param game Game
---@return Written[] attacks, Written[] steps, Written[] others
function hunting.sort_moves(game)
  local mover, attacks, steps, others = game.mover, {}, {}, {}
  for _, written in ipairs(game:moves()) do
    local last = written[1] == "attack" and written[4] or written[3]
    local is_cell = type(last) == "table"
    local list = is_cell and mover:opposes(last.owner) and attacks or written[1] == "move" and steps or others
    list[#list + 1] = written
  end
  return attacks, steps, others
end

---Adds the best few of the steps that bring a piece nearer to a target.
---@param game Game
---@param moves Written[] # the list to add to
---@param steps Written[]
---@param targets Cell[]
---@param keenness fun(piece: Piece, distance: integer): number? # nil for a piece that should stay
function hunting.add_approaches(game, moves, steps, targets, keenness)
  if not targets[1] then return end
  local distances, found, merit = game:distances(targets), {}, {}
  for _, written in ipairs(steps) do
    local before, after = distances[written[2]], distances[written[3]]
    merit[written] = before and after and after < before and keenness(written[2].piece, after) or nil
    if merit[written] then found[#found + 1] = written end
  end
  table.sort(found, function(a, b) return merit[a] > merit[b] end)
  table.move(found, 1, math.min(#found, MOST_STEPS), #moves + 1, moves)
end

---Attacks; then strong pieces close in on enemies that are known to move, and weak ones on the rest.
---@param game Game
---@param attacks Written[]
---@param steps Written[]
---@param others Written[]
---@return Written[]
function hunting.promising(game, attacks, steps, others)
  local moves, movers, sitters = table.move(attacks, 1, math.min(#attacks, MOST_ATTACKS), 1, {}), {}, {}
  for _, rival in ipairs(game.mover:rivals()) do
    for _, piece in ipairs(game:pieces(rival)) do
      local list = (piece.has_moved or piece.mobile) and movers or sitters
      list[#list + 1] = piece.cell
    end
  end
  hunting.add_approaches(game, moves, steps, movers, function(piece, distance)
    return not piece:is("flag", "peaceful") and (piece.rank or 0) - distance / 2 or nil
  end)
  hunting.add_approaches(game, moves, steps, sitters, function(piece, distance)
    return not piece:is("flag", "peaceful") and (piece:is("miner") and 2 or -(piece.rank or 0)) - distance / 2 or nil
  end)
  if others[1] then moves[#moves + 1] = others[math.random(#others)] end
  return moves
end

return hunting
