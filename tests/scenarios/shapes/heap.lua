-- Stacks, large pieces and disguises together.
define {
  name = "heap",
  seats = { "red", "blue" },
  board = { size = "5x5", stacks = true },
  goals = { line = 4, line_of = "chip" },
  setup = function(game)
    for column, seat in ipairs(game.seats) do game:put(game:cell(2 * column, 3), seat, "chip") end
  end,
  standstill = function(game)
    if game.turn > 120 then game:tie("time is up") end
  end,
}

piece { name = "chip", symbol = "c", moves = { step("orthogonal") } }
piece { name = "slab", symbol = "S", size = "2x2", moves = { slide("orthogonal"):capturing() } }
piece { name = "mole", symbol = "m", hidden = true, values = { depth = 1 } }
piece { name = "vole", symbol = "v", hidden = true }

local function on_any_cell(name, apply) move { name = name, args = { arg.cell("cell") }, apply = apply } end

on_any_cell("drop", function(game, cell) game:put(cell, game.mover, "chip") end)
on_any_cell("smash", function(game, cell) game:destroy(cell) end)

move {
  name = "slab",
  args = { arg.cell("cell"):room_for("slab") },
  apply = function(game, cell) game:put(cell, game.mover, "slab") end,
}

move {
  name = "plant",
  args = { arg.cell("cell"), arg.choice("kind", { "chip", "mole" }):secret() },
  apply = function(game, cell, kind)
    local piece = game:put(cell, game.mover, kind)
    if kind == "mole" then piece:disguise("chip") end
  end,
}

move {
  name = "go",
  args = { arg.cell("from"):mine():mobile(), arg.cell("to"):reached_from("from") },
  apply = function(_, from, to) from.piece:move(to) end,
}

local function is_small(cell)
  for _, piece in ipairs(cell.stack) do
    if #piece.cells > 1 then return false end
  end
  return true
end

local function with_lowest(name, method)
  move {
    name = name,
    args = { arg.cell("from"):occupied(), arg.cell("to"):within(1, "from") },
    check = function(_, from) return not is_small(from) and "a slab is in that stack" end,
    apply = function(_, from, to)
      local lowest = from.stack[1]
      lowest[method](lowest, to)
    end,
  }
end

with_lowest("pull", "move")
with_lowest("haul", "carry")
with_lowest("tuck", "move_under")
