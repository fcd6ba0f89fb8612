local notation = require "lib.notation"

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

local function scores(game)
  local black, white = table.unpack(game.seats)
  local points, is_counted = { [black] = game:count(black), [white] = game:count(white) + game.options.komi }, {}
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

local function finish(game)
  local black, white = scores(game)
  if black == white then return game:tie(("%g points each"):format(black)) end
  local result = ("%g points to %g"):format(math.max(black, white), math.min(black, white))
  game:win(game.seats[black > white and 1 or 2], result)
end

local function remember_board(game) game.vars.boards[game.position] = game.turns end

define {
  name = "go",
  help = "Surround more of the board than your rival.",
  rules = [[Each seat in turn places a stone or passes. A group with no empty cell beside it is taken, the rival's
    first. No placement may be suicide, and no move may bring back an earlier board. Two passes in a row end the game.
    A seat scores its stones and the empty cells that reach only them, and white adds `komi`. Dead stones count until
    they are taken.]],
  seats = { "black", "white" },
  options = {
    size = "9x9",
    komi = option(7.5, { help = "The points that white adds to its score." }),
    longest = option(0, { min = 0, help = "After how many moves the game ends; 0 is no limit." }),
  },
  -- For each board that there has been, how many turns were over when it was last there.
  vars = { boards = {}, last_pass = public() },
  on = { edit = remember_board },
  standstill = function(game)
    remember_board(game)
    local longest = game.options.longest
    if longest > 0 and game.turns >= longest then finish(game) end
  end,
  notation = notation.cells("place"),
  status = function(game) return ("as it stands, black has %g and white %g"):format(scores(game)) end,
}

piece { name = "stone", symbol = "●", letter = "O" }

check {
  name = "ko",
  help = "No move, special or not, may bring back an earlier board.",
  ensure = function(game)
    local when = game.vars.boards[game.position]
    if when and when < game.turns then return "it would repeat an earlier board" end
  end,
}

move {
  name = "place",
  help = "Puts a stone on an empty cell, and takes the rival's groups that this leaves with no liberty.",
  main = true,
  args = { arg.cell("cell"):empty() },
  apply = function(game, cell)
    game:put(cell, game.mover, "stone")
    cell:take_surrounded(game.mover)
  end,
  ensure = function(_, cell)
    if not cell:has_liberty() then return "a stone on %s would have no liberty, which is suicide", cell end
  end,
}

move {
  name = "pass",
  help = "Passes. Two passes in a row end the game.",
  apply = function(game)
    if game.vars.last_pass == game.turns - 1 then finish(game) end
    game.vars.last_pass = game.turns
  end,
}

require "hints"
