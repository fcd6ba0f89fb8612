-- Regions of whole rows, on a board of any size. On a short one they stop at the middle.
local function bottom(depth)
  return function(_, row, _, rows) return row <= math.min(depth, rows // 2) end
end

local function top(depth)
  return function(_, row, _, rows) return row > rows - math.min(depth, rows // 2) end
end

define {
  name = "breakthrough",
  help = "Race a pawn to the far row.",
  rules = [[You win by reaching the far row with a pawn, or by taking the last enemy pawn. In your turn one pawn steps
    forward, straight or diagonally. It takes only diagonally.]],
  seats = { { name = "black", forward = "s" }, { name = "white", forward = "n" } },
  options = { size = "8x8" },
  board = {
    chequered = true, color = "#769656", light_color = "#eeeed2",
    regions = { black = { home = top(2), goal = bottom(1) }, white = { home = bottom(2), goal = top(1) } },
  },
  goals = { region = "goal", survival = true },

  setup = function(game)
    for _, seat in ipairs(game.seats) do
      for _, cell in ipairs(seat:cells("home")) do game:put(cell, seat, "pawn") end
    end
  end,
}

piece {
  name = "pawn", symbol = "♟", letter = "P", moves = { step("forward"), step("forward-diagonal"):capturing() },
  picture = "chess/pawn.svg",
}

move {
  name = "move",
  help = "Steps a pawn forward.",
  main = true,
  args = { arg.cell("from"):mine(), arg.cell("to"):reached_from("from") },
  apply = function(game, from, to)
    if to.piece then game:destroy(to) end
    -- A house rule may have answered the capture by destroying this pawn too.
    local pawn = from.piece
    if pawn then pawn:move(to) end
  end,
}
