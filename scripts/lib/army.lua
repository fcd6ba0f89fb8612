-- A hidden army that is set up in secret. The game gives each seat a region `home`, and its kinds a `count`.
-- What does not fit into the home stays in the pile `army`.
local layout = require "lib.layout"
local lifting = require "lib.lifting"
local random = require "lib.random"

local army = {}

pile { name = "army", each_seat = true, visible = "owner", start = "army" }

---@param seat Seat
---@return Cell[]
function army.vacancies(seat)
  local cells = {}
  for _, cell in ipairs(seat:cells("home")) do
    if cell.empty then cells[#cells + 1] = cell end
  end
  return cells
end

---Whether a piece on this cell would wall in the ones behind it.
---@param seat Seat
---@param cell Cell
---@return boolean
local function is_front(seat, cell)
  local ahead = cell:step(seat.forward)
  return ahead ~= nil and not ahead.blocked and not ahead:inside("home", seat)
end

---@alias Merit fun(game: Game, kind: Kind, cell: Cell): number

-- How much a kind likes each row nearer to the back. Miners are needed late, and scouts early.
local SHYNESS = { miner = 0.3, spy = 0.15, scout = -0.1 }
-- A piece of this rank or more waits behind another, so that it is not found at once.
local TOO_GOOD_FOR_THE_FRONT = 9

---How well a cell suits a kind: the flag goes to the back with bombs around it, and what cannot move not in front.
---@type Merit
local function usual_merit(game, kind, cell)
  local seat = game.mover
  local depth = #cell:ray(seat.forward)
  if kind.name == "flag" then return depth end
  if kind.mobile then
    local exposure = (kind.rank or 0) >= TOO_GOOD_FOR_THE_FRONT and is_front(seat, cell) and 1 or 0
    return depth * (SHYNESS[kind.name] or -(kind.rank or 0) / 30) - exposure
  end
  for _, beside in ipairs(cell:beside()) do
    if beside.owner == seat and beside.piece.kind == "flag" then return is_front(seat, cell) and -1 or 2 end
  end
  return is_front(seat, cell) and -2 or 0
end

---The flag first, so that it is never left out; then what cannot move, or has a tag; then the rest, at random.
---@param game Game
---@param tags string[]
---@return string[]
local function order_of_placing(game, tags)
  local items, urgency = random.shuffle(game.mover:pile("army"):items()), {}
  for _, tag in ipairs(tags) do
    for _, kind in ipairs(game:kinds(tag)) do urgency[kind.name] = 1 end
  end
  for _, item in ipairs(items) do
    urgency[item] = urgency[item] or item == "flag" and 2 or game:kind(item).mobile and 0 or 1
  end
  table.sort(items, function(a, b) return urgency[a] > urgency[b] end)
  return items
end

---A `bot` for the setup, which puts each piece on its best cell. Luck adds up to 1 to each cell's merit.
---@param merit Merit
---@param ... string # the kinds or tags that choose their cells first
---@return fun(game: Game): Written[]
function army.placing(merit, ...)
  local tags = { ... }
  return function(game)
    local item, cells, worth = order_of_placing(game, tags)[1], army.vacancies(game.mover), {}
    if not (item and cells[1]) then return { { "ready" }, random.pick(game:moves()) } end
    local kind, best = game:kind(item), cells[1]
    for _, cell in ipairs(cells) do
      worth[cell] = merit(game, kind, cell) + math.random()
      if worth[cell] > worth[best] then best = cell end
    end
    return { { "place", item, best } }
  end
end

phase {
  name = "setup",
  help = "`place KIND CELL` each piece, or let `deploy sensible` do it. Then type `ready`. `help` has more ways.",
  opening = true,
  independent = true,
  bot = army.placing(usual_merit),
}

move {
  name = "place",
  phase = "setup",
  help = "Puts a piece of your army on your home ground, unseen.",
  free = true,
  secret = true,
  args = { arg.item("kind", "army"), arg.cell("cell"):inside("home"):empty() },
  check = function(game, kind)
    local seat = game.mover
    if kind ~= "flag" and seat:pile("army"):count("flag") > 0 and game:count(seat) == #seat:cells("home") - 1 then
      return "the last cell is needed for the flag"
    end
  end,
  apply = function(game, kind, cell)
    game:put(cell, game.mover, game.mover:pile("army"):take(kind))
  end,
}

move {
  name = "rearrange",
  phase = "setup",
  help = "Makes two of your pieces change places.",
  free = true,
  secret = true,
  listed = false,
  args = { arg.cell("cell"):mine(), arg.cell("other"):mine():paired_with("cell") },
  apply = function(_, cell, other) cell.piece:swap(other.piece) end,
}

move {
  name = "ready",
  phase = "setup",
  help = "Ends your setup.",
  check = function(game)
    local left = game.mover:pile("army"):count()
    if left > 0 and game:can_move(game.mover, "place") then
      return ("%d of your army are not placed yet"):format(left)
    end
  end,
}

lifting.declare {
  placed_on = function(game, cell) return cell.owner == game.mover and cell.piece.kind or nil end,
  take_back = function(game, cell) game.mover:pile("army"):add(cell.piece) end,
}

---@param game Game
---@return Written[]
local function at_random(game)
  local moves, items = {}, order_of_placing(game, {})
  for index, cell in ipairs(random.shuffle(army.vacancies(game.mover))) do
    moves[index] = items[index] and { "place", items[index], cell }
  end
  return moves
end

shortcut {
  name = "deploy",
  phase = "setup",
  help = [[Places what is left: at `random`, as a bot would (`sensible`), or as a layout draws it. `deploy example` uses
    the bundled layout, and `export NAME.txt` saves yours. `again` starts afresh at random, and `sensible` starts afresh
    if all is placed.]],
  words = { "random", "sensible", "again" },
  bot = "sensible",
  arg = arg.file("file"),
  expand = function(game, source)
    if source == "random" then return at_random(game) end
    if source == "again" then return lifting.afresh(game, at_random) end
    if source == "sensible" then return game:can_move(game.mover, "place") and {} or { { "lift-all" } } end
    local moves, complaint, line = layout.read(game, source.text)
    if moves and not moves[1] then return nil, "all of this layout is placed already" end
    return moves, complaint, line
  end,
  write = layout.write,
}

return army
