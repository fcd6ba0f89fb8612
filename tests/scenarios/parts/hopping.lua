-- A piece hops over enemies, and must go on while it can.
define {
  name = "hopping",
  seats = { "black", "white" },
  board = { size = "26x8" },
  vars = { last = public() },
  after = { any = function(game) game.vars.last = game.move.written end },
}

piece { name = "man", moves = { step("diagonal") } }

local function hops(game, path, from)
  local at, cells = path[#path] or from, {}
  for _, way in ipairs { "ne", "nw" } do
    local over, to = table.unpack(at:ray(way))
    if to and to.empty and game.mover:opposes(over.owner) then cells[#cells + 1] = to end
  end
  return cells, #cells == 0
end

move {
  name = "jump",
  main = true,
  args = { arg.cell("from"):mine(), arg.path("to", hops) },
  apply = function(game, from, path)
    local piece = from.piece
    for _, to in ipairs(path) do
      game:destroy(piece.cell:between(to)[1])
      piece:move(to)
    end
  end,
}

move {
  name = "move",
  main = true,
  args = { arg.cell("from"):mine(), arg.cell("to"):reached_from("from") },
  apply = function(_, from, to) from.piece:move(to) end,
}
