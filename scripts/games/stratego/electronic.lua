-- Electronic Stratego: bombs are hidden in the ground, and fights name no ranks.
local random = require "lib.random"

pile { name = "lost", amends = true, visible = "owner" }

mark {
  name = "bomb", symbol = "¤", letter = "*", visible = "owner", picture = "marks/landmine.svg",
  help = "It fells an enemy that stops here.",
}

local function bombs_to_lay(game, seat)
  return game.options.bombs - #game:marked("bomb", seat)
end

-- As many of the seat's bombless home cells as it has bombs left, at random.
local function sites(game, seat, is_possible)
  local cells = {}
  for _, cell in ipairs(seat:cells("home")) do
    if not cell:marked("bomb", seat) and is_possible(cell) then cells[#cells + 1] = cell end
  end
  return table.move(random.shuffle(cells), 1, bombs_to_lay(game, seat), 1, {})
end

local function scatter(game)
  local moves = {}
  for index, cell in ipairs(sites(game, game.mover, function() return true end)) do moves[index] = { "bomb", cell } end
  return moves
end

move {
  name = "bomb",
  phase = "setup",
  help = "Buries a bomb in a home cell, unseen.",
  free = true,
  secret = true,
  args = { arg.cell("cell"):inside("home") },
  check = function(game, cell)
    if bombs_to_lay(game, game.mover) <= 0 then return "all your bombs are laid" end
    if cell:marked("bomb", game.mover) then return ("%s has a bomb already"):format(cell) end
  end,
  apply = function(game, cell) cell:mark("bomb", game.mover) end,
}

shortcut { name = "scatter", phase = "setup", help = "Buries the bombs that are left, at random.", expand = scatter }

phase { name = "setup", amends = true, help = "`place` or `deploy` the army, `bomb` or `scatter`, then `ready`." }

local function band_of(rank)
  return (rank or 0) >= 8 and "high" or (rank or 0) >= 5 and "middle" or "low"
end

move {
  name = "probe",
  help = "Tells both seats whether a neighbour is high (8-10), middle (5-7) or low.",
  args = { arg.cell("from"):mine():mobile(), arg.cell("target"):beside("from"):enemy() },
  apply = function(game, _, target)
    local piece = target.piece
    piece.band = band_of(piece.rank)
    for _, kind in ipairs(game:kinds()) do
      if band_of(kind.rank) ~= piece.band then piece:rule_out(kind.name) end
    end
    game:say("%s at %s is %s", piece, target, piece.band)
  end,
}

local function tread(game, piece, cell)
  local owner = cell:marked("bomb")
  -- Taking the flag wins first.
  if not owner or not piece.owner:opposes(owner) or not owner.playing then return end
  if piece:is("miner") then
    piece:reveal()
    game:say("%s clears a bomb at %s", piece, cell)
    return cell:unmark("bomb")
  end
  cell:reveal_mark("bomb")
  game:say("%s falls to a bomb at %s", piece, cell)
  game:destroy(cell)
  game:detonate(cell)
end

rule {
  name = "electronic",
  help = "Bombs are buried in home cells, and fell any enemy but a miner that stops there. Fights show no piece.",
  options = { bombs = option(6, { min = 0, max = 24, help = "How many bombs each seat buries." }) },
  piece_vars = { band = public() },
  on = { enter = tread },
  wrap = { unmask = function() end },

  forbid = {
    ready = function(game)
      local left = game.phase == "setup" and bombs_to_lay(game, game.mover) or 0
      if left > 0 then return ("%d of your bombs are not laid yet"):format(left) end
    end,
  },

  imagine = function(game, viewer)
    for _, rival in ipairs(viewer:rivals()) do
      for _, cell in ipairs(sites(game, rival, function(cell) return cell.owner ~= viewer end)) do
        cell:mark("bomb", rival)
      end
    end
  end,
}
