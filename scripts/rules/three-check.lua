local repetition = require "lib.repetition"

local function count_check(game)
  local seat = game.mover
  if game.phase ~= "play" or game.move.free or not game:in_check(seat.next) then return end
  seat.vars.checks_given = seat.vars.checks_given + 1
  repetition.forget(game)
end

local function checks_left(game, seat) return game.options.checks - seat.vars.checks_given end

---A FEN may say how many checks each seat has to go, as in `3+2`, or has given, as in `+0+1`.
local function read_fen(game, inner, fen)
  local left, given = { fen:match(" (%d)%+(%d)") }, { fen:match(" %+(%d)%+(%d)") }
  for index, seat in ipairs(game.seats) do
    seat.vars.checks_given = left[index] and game.options.checks - tonumber(left[index]) or tonumber(given[index] or 0)
  end
  return inner((fen:gsub(" %+?%d%+%d", "")))
end

local function write_fen(game, inner)
  local white, black = game.seats[1].vars.checks_given, game.seats[2].vars.checks_given
  if white + black == 0 then return inner() end
  local left = (" %d+%d"):format(game.options.checks - white, game.options.checks - black)
  return (inner():gsub(" %d+ %d+$", left .. "%0"))
end

rule {
  name = "three-check",
  help = "In chess, the third check wins too.",
  needs = { verbs = { "in_check" }, without = { "duck" }, reason = "it is for chess with its checks" },
  options = { checks = option(3, { min = 1, help = "How many checks win." }) },
  seat_vars = { checks_given = 0 },
  after = { any = count_check },
  status = function(game)
    local white, black = table.unpack(game.seats)
    return ("checks to go: %s %d, %s %d"):format(white, checks_left(game, white), black, checks_left(game, black))
  end,
  wrap = { read_fen = read_fen, write_fen = write_fen },
}

ending {
  name = "third-check",
  help = "A seat that has given enough checks wins.",
  ending = function(game)
    for _, seat in ipairs(game.seats) do
      if checks_left(game, seat) <= 0 then game:win(seat, game.options.checks .. " checks") end
    end
  end,
}

ending {
  name = "bare-kings",
  help = "It is a draw when only the kings are left.",
  hopeless = function(game) return game:count(nil, "king") == game:count() and "no piece is left to give check" end,
}
