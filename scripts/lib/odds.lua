-- For bots: what a fight is likely to gain or lose, when the enemy's kind may not be known.
-- A fight is tried between stand-ins, one for each kind that the enemy could be.
local odds = {}

---How many steps from its target an attacker sets out: 1, or 2 where it steps up to the target first.
odds.range = 1

---A whole army is worth about 2, and a middling piece ten of these.
odds.POINT = 1 / 180

---In points: what some kinds are worth besides their ranks. A game adds its own as it loads.
odds.TALENTS = { spy = 9, miner = 5, bomb = 5, flag = 20 }
-- A piece is worth this share more while the enemy does not know it.
local SECRECY = 0.3
-- The chance that an enemy attacks a hidden piece that it would beat.
local BOLDNESS = 0.6
local SAMPLES = 4

---@alias StandIn { kind: string, rank: number?, mobile: boolean, cell: Cell, is: function, [any]: any }
---@alias Guess { kind: string, chance: number, stand_in: StandIn }
---@alias Judge fun(attacker: StandIn, defender: StandIn): Fallen

---Each rank is worth nearly half as much again as the one below it.
---@param piece Piece|StandIn
---@param is_hidden boolean
---@return number
function odds.worth(piece, is_hidden)
  local points = 1 + 1.45 ^ math.min(piece.rank or 3, 12) + (odds.TALENTS[piece.kind] or 0)
  return points * odds.POINT * (is_hidden and 1 + SECRECY or 1)
end

---@type Judge
local function by_rank(attacker, defender)
  if not defender.mobile and not defender:is("flag") then return attacker:is("miner") and "defender" or "attacker" end
  if attacker:is("spy") and defender:is("marshal") then return "defender" end
  local lead = (attacker.rank or 0) - (defender.rank or 0)
  return lead > 0 and "defender" or lead < 0 and "attacker" or "both"
end

---Good for one position, since it remembers what it has worked out.
---@class Odds
---@field game Game
---@field judge Judge
---@field stand_ins table<string, StandIn>
---@field guesses table<Piece, Guess[]>
---@field members table<string, table<string, boolean>>
local Odds = {}
Odds.__index = Odds

---@param game Game
---@param judge? Judge # who falls in a fight; by default as in Stratego
---@return Odds
function odds.new(game, judge)
  return setmetatable({ game = game, judge = judge or by_rank, stand_ins = {}, guesses = {}, members = {} }, Odds)
end

---The kinds that have a name or tag, as a set.
---@param tag string
---@return table<string, boolean>
function Odds:kinds(tag)
  if not self.members[tag] then
    self.members[tag] = {}
    for _, kind in ipairs(self.game:kinds(tag)) do self.members[tag][kind.name] = true end
  end
  return self.members[tag]
end

---Something that answers as a piece of that kind would, on that cell's terrain.
---@param name string
---@param cell Cell
---@return StandIn
function Odds:stand_in(name, cell)
  local key = name .. " " .. cell.terrain
  if not self.stand_ins[key] then
    local kind = self.game:kind(name)
    local function is(_, tag, ...)
      return (self.members[tag] or self:kinds(tag))[name] or ... ~= nil and is(nil, ...)
    end
    local stand_in = { kind = name, rank = kind.rank, mobile = kind.mobile, cell = cell, is = is, fallen = {} }
    stand_in.worth = odds.worth(stand_in, false)
    self.stand_ins[key] = stand_in
  end
  return self.stand_ins[key]
end

---A few of the guesses, each as likely to be among them as it is to be right.
---@param guesses Guess[]
---@return Guess[]
local function sample(guesses)
  local few, reached, due = {}, 0, math.random() / SAMPLES
  for _, guess in ipairs(guesses) do
    reached = reached + guess.chance
    while due < reached do few[#few + 1], due = { kind = guess.kind, chance = 1 / SAMPLES }, due + 1 / SAMPLES end
  end
  return few
end

---What an enemy could be. While a bot looks ahead a sample will do, which is far quicker.
---@param enemy Piece
---@return Guess[]
function Odds:guess(enemy)
  if not self.guesses[enemy] then
    local guesses = {}
    for kind, chance in pairs(self.game:could_be(enemy)) do guesses[#guesses + 1] = { kind = kind, chance = chance } end
    if #guesses > SAMPLES and self.game.lookahead then guesses = sample(guesses) end
    for _, guess in ipairs(guesses) do guess.stand_in = self:stand_in(guess.kind, enemy.cell) end
    self.guesses[enemy] = guesses
  end
  return self.guesses[enemy]
end

---What the attacker's side gains by a fight, which shows both pieces; and whether the attacker lives.
---@param attacker StandIn
---@param defender StandIn
---@param is_attacker_hidden boolean
---@param is_defender_hidden boolean
---@return number, boolean
function Odds:fight(attacker, defender, is_attacker_hidden, is_defender_hidden)
  attacker.fallen[defender] = attacker.fallen[defender] or self.judge(attacker, defender)
  local fallen = attacker.fallen[defender]
  local lives, is_resisted = fallen == "defender" or fallen == "neither", fallen == "attacker" or fallen == "neither"
  local lost = attacker.worth * ((is_attacker_hidden and SECRECY or 0) + (lives and 0 or 1))
  local won = defender.worth * ((is_defender_hidden and SECRECY or 0) + (is_resisted and 0 or 1))
  return won - lost, lives
end

---What one of the mover's pieces gains on average by attacking from a cell, and its chance of living.
---@param piece Piece
---@param cell Cell
---@param enemy Piece
---@return number, number
function Odds:of_attack(piece, cell, enemy)
  local own, is_hidden, gain, survival = self:stand_in(piece.kind, cell), not piece:known_to(enemy.owner), 0, 0
  for _, guess in ipairs(self:guess(enemy)) do
    local gained, lives = self:fight(own, guess.stand_in, is_hidden, not enemy.kind)
    gain, survival = gain + guess.chance * gained, survival + (lives and guess.chance or 0)
  end
  return gain, survival
end

---The pieces that could attack a cell in one turn, once `piece` has come to it.
---@param piece Piece
---@param cell Cell
---@return Piece[]
local function neighbours(piece, cell)
  local found = {}
  for _, beside in ipairs(cell:beside()) do
    if odds.range == 1 then
      found[#found + 1] = beside.piece
    elseif beside.empty or beside == piece.cell then
      for _, further in ipairs(beside:beside()) do found[#found + 1] = further ~= cell and further.piece or nil end
    end
  end
  return found
end

---What one of the mover's pieces can expect to lose by standing on a cell.
---@param piece Piece
---@param cell Cell
---@param beaten? Piece # an enemy that it will have fought, which shows it
---@return number
function Odds:danger(piece, cell, beaten)
  local worst = 0
  for _, enemy in ipairs(neighbours(piece, cell)) do
    if enemy ~= beaten and piece.owner:opposes(enemy.owner) then
      local own, loss = self:stand_in(piece.kind, cell), 0
      local is_hidden = not beaten and not piece:known_to(enemy.owner)
      for _, guess in ipairs(self:guess(enemy)) do
        local gained = guess.stand_in.mobile and self:fight(guess.stand_in, own, not enemy.kind, is_hidden) or 0
        loss = loss + guess.chance * math.max(gained, 0)
      end
      worst = math.max(worst, is_hidden and BOLDNESS * loss or loss)
    end
  end
  return worst
end

return odds
