-- Hints for bots, in games of hidden armies: fight when the odds are good, retreat from danger, and hunt the weak.
local odds = require "lib.odds"

local hunting = {}

---The moves that end in an ordinary fight when they are aimed at an enemy. A game adds its own as it loads.
hunting.FIGHTS = { move = true, attack = true }

local MOST_STEPS, FEW_MOVES = 4, 8
-- A piece in the reserve, and the secret that a piece gives up by moving for the first time.
local IN_RESERVE, FIRST_STEP = 2 * odds.POINT, 0.2 * odds.POINT
-- No prey draws a hunter more than this, so that none walks into danger for it.
local RICHEST_PREY = 12 * odds.POINT
-- What finding out a hidden piece is worth grows by this in each turn, so that a game never stands still.
local IMPATIENCE = 0.01 * odds.POINT
-- A chase may have no end, so each rank rests in one spell of three, and lets the others hunt.
local SPELL = 24

---The worth of a seat's pieces, of which a whole army's is about 2.
---@param game Game
---@param seat Seat
---@return number
function hunting.material(game, seat)
  local worth, rival = IN_RESERVE * seat:pile("army"):count(), seat:rivals()[1]
  for _, piece in ipairs(game:pieces(seat)) do worth = worth + odds.worth(piece, not piece:known_to(rival)) end
  return worth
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

---@param game Game
---@param enemy Piece
---@return number
local function curiosity(game, enemy)
  return enemy.kind and 0 or IMPATIENCE * game.turn
end

---What an attack gains, less what the attacker then stands to lose.
---@param chances Odds
---@param written Written
---@return number
local function score_attack(chances, written)
  local from, stop = written[2], written[3]
  local piece, enemy = from.piece, (written[4] or stop).piece
  local gain, survival = chances:of_attack(piece, stop, enemy)
  local risk = survival * chances:danger(piece, stop, enemy) - chances:danger(piece, from)
  return gain + curiosity(chances.game, enemy) - risk
end

---What a piece would gain by catching an enemy.
---@param chances Odds
---@param piece Piece
---@param enemy Piece
---@return number
local function prize(chances, piece, enemy)
  local is_resting = enemy.has_moved and (chances.game.turn // SPELL + (piece.rank or 0)) % 3 == 0
  if is_resting or piece:is("flag", "peaceful") then return 0 end
  return math.min(chances:of_attack(piece, enemy.cell, enemy) + curiosity(chances.game, enemy), RICHEST_PREY)
end

---For each step that brings a piece nearer to an enemy that it would gain by attacking, how much that draws it.
---@param chances Odds
---@param steps Written[]
---@return table<Written, number>
local function pulls(chances, steps)
  local game, pull = chances.game, {}
  for _, rival in ipairs(game.mover:rivals()) do
    for _, enemy in ipairs(game:pieces(rival)) do
      local distances, prizes = game:distances { enemy.cell }, {}
      for _, written in ipairs(steps) do
        local from, after = written[2], distances[written[3]]
        if after and after < (distances[from] or 0) then
          prizes[from] = prizes[from] or prize(chances, from.piece, enemy)
          pull[written] = math.max(pull[written] or 0, prizes[from] / (2 + after))
        end
      end
    end
  end
  return pull
end

---Of many moves, those of pieces near some cells, the attacks on known pieces, and one more for want of any other.
---@param moves Written[]
---@param cells Cell[]
---@return Written[]
local function in_the_fray(moves, cells)
  if #moves <= FEW_MOVES then return moves end
  local kept, spare = {}, math.random(#moves)
  for index, written in ipairs(moves) do
    local from, target = written[2], written[#written]
    local is_kept = index == spare or type(target) == "table" and target.piece and target.piece.kind
    for _, cell in ipairs(cells) do is_kept = is_kept or type(from) == "table" and from:distance(cell) <= odds.range end
    if is_kept then kept[#kept + 1] = written end
  end
  return kept
end

---The attacks and steps, each with its score. The search finds the other moves by itself.
---@param game Game
---@param attacks Written[]
---@param steps Written[]
---@param _ Written[] # the other moves
---@param judge? Judge # who falls in a fight; by default as in Stratego
---@return Written[]
function hunting.promising(game, attacks, steps, _, judge)
  local chances, moves = odds.new(game, judge), {}
  -- Within the few moves that a bot looks ahead, hunting and what is far off hardly matter.
  local changed = game.lookahead
  local pull = changed and {} or pulls(chances, steps)
  if changed then attacks, steps = in_the_fray(attacks, changed), in_the_fray(steps, changed) end
  for _, written in ipairs(attacks) do
    written.score = hunting.FIGHTS[written[1]] and score_attack(chances, written) or 0
    moves[#moves + 1] = written
  end
  local danger_now = {}
  for _, written in ipairs(steps) do
    local piece = written[2].piece
    danger_now[piece] = danger_now[piece] or chances:danger(piece, piece.cell)
    local relief = danger_now[piece] - chances:danger(piece, written[3])
    written.score = relief + (pull[written] or 0) - (piece.has_moved and 0 or FIRST_STEP) * math.random()
    moves[#moves + 1] = written
  end
  return moves
end

---For `likely`: a flag is usually at the back and beside bombs, and what is slow or precious is seldom in front.
---@param _ Game
---@param piece Piece
---@return table<string, number>?
function hunting.likely(_, piece)
  if piece.has_moved or not piece.owner then return nil end
  local flag, ahead = 1, piece.cell:step(piece.owner.forward)
  for _, beside in ipairs(piece.cell:beside()) do
    if beside.piece and beside.piece:is("bomb") then flag = flag * 3 end
  end
  if piece.cell.row == piece.owner.back_row then return { flag = 8 * flag, miner = 2 } end
  local is_in_front = ahead and not ahead:inside("home", piece.owner)
  return is_in_front and { flag = 0.2 * flag, bomb = 0.5, miner = 0.4, spy = 0.5 } or { flag = flag, bomb = 1.5 }
end

return hunting
