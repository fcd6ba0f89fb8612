local notation, scoring, stars = require "lib.notation", require "scoring", require "lib.stars"

---Any piece of a seat's counts as its stone, so a board is known by whose piece is where.
local function remember_board(game) game.vars.boards[game.occupancy] = game.turns end

---A special move may take the last liberty of any group. The rival's go first.
local function take_all_surrounded(game)
  for _, taker in ipairs { game.mover, game.mover.next } do
    for _, cell in ipairs(game:cells()) do cell:take_surrounded(taker) end
  end
end

---They are marked only when the game may be ending, since early on a single stone would enclose the whole board.
local function territories(game)
  local has_passed = game.mover.next.vars.last_pass == game.turns - 1
  if not (game.winners or has_passed) then return end
  local marked, owned = {}, scoring.territories(game)
  for index, seat in ipairs(game.seats) do
    marked[index] = { cells = owned[seat], color = seat, label = seat.title .. "'s territory" }
  end
  return marked
end

define {
  name = "go",
  help = "Surround more of the board than your rival.",
  rules = [[{passes: You win with the higher score: your stones, and the empty cells that reach only them. White adds
    `komi`.} In your turn you place a stone or pass. {passes: Two passes in a row end the game.}

    A group with no empty cell beside it is taken, the rival's first. No placement may be suicide. {ko: No move may
    bring back an earlier board.} Dead stones count until they are taken.]],
  seats = { "black", "white" },
  options = {
    size = "9x9",
    komi = option(7.5, { help = "The points that white adds to its score." }),
    longest = option(0, { min = 0, help = "After how many moves the game ends; 0 is no limit." }),
  },
  board = { skip_i = true, crossings = true, dots = stars.is_star, color = "#dfb766", picture = "boards/wood.svg" },
  vars = {
    boards = {}, -- for each board that there has been, how many turns were over when it was last there
    komi = public(), -- that of a record, in place of the option
  },
  on = { edit = remember_board, perform = remember_board },
  after = { special = take_all_surrounded },
  standstill = function(game)
    remember_board(game)
    local longest = game.options.longest
    if longest > 0 and game.turns >= longest and game:ends_by("longest") then scoring.finish(game) end
  end,
  notation = notation.cells("place"),
  status = function(game) return ("as it stands, black has %g and white %g"):format(scoring.points(game)) end,
  highlight = territories,
}

piece {
  name = "stone", symbol = "●", letter = "O", picture = "discs/stone.svg",
  help = "It stays until its group is surrounded.",
}

check {
  name = "ko",
  help = "No move, special or not, may bring back an earlier board.",
  ensure = function(game)
    local when = game.vars.boards[game.occupancy]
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
    if not cell:has_liberty() and cell.piece then return "a stone on %s would have no liberty: it is suicide", cell end
  end,
}

move { name = "pass", help = "Passes." }

ending {
  name = "passes",
  help = "When the two seats pass in a row, the higher score wins.",
  vars = { passed_board = public() }, -- the board as it was at the second pass
  seat_vars = { last_pass = public() },
  after = {
    pass = function(game)
      if game.phase ~= "play" then return end -- an answer may be called `pass` too
      if game.mover.next.vars.last_pass == game.turns - 1 then game.vars.passed_board = game.occupancy end
      game.mover.vars.last_pass = game.turns
    end,
  },
  -- A house rule may have several moves made at once, and the game goes on if a later one was no pass.
  ending = function(game)
    local board = game.vars.passed_board
    if not board then return end
    game.vars.passed_board = nil
    if board == game.occupancy then scoring.finish(game) end
  end,
}

ending { name = "longest", help = "The game is scored after `longest` moves, unless that option is 0." }

require "sgf"
