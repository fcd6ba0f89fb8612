-- The two-squares rule. A run is a seat's latest turns, for as long as one piece travelled in each of them.
local two_squares = {}

-- The boundaries that a move crosses are a stretch of a line. A leap or a link is a line of its own.
local function stretch(from, to, is_leap)
  if to < from then from, to = to, from end
  if not is_leap and not from:linked(to) then
    if from.row == to.row then return "row " .. from.row, from.column, to.column end
    if from.column == to.column then return "column " .. from.column, from.row, to.row end
  end
  return from .. to, 0, 1
end

local function is_running(seat, vars, piece)
  return vars.runner == piece and vars.run_turn == seat.turns
end

check {
  name = "two-squares",
  help = "A piece may not cross one boundary in too many turns running.",
  refuse = function(game, from, to, is_leap)
    local seat = game.mover
    local vars = seat.vars
    if not is_running(seat, vars, from.piece) then return end
    local limit, run = game.options.two_squares, vars.run_before
    if limit == 0 or (run and #run or 0) + 1 < limit then return end
    local line, low, high = stretch(from, to, is_leap == true)
    for back = 0, limit - 1 do
      local past = back == 0 and { vars.run_from, vars.run_to, vars.run_leapt } or run[#run + 1 - back]
      local past_line, past_low, past_high = stretch(past[1], past[2], past[3])
      low, high = math.max(low, past_low), math.min(high, past_high)
      if past_line ~= line or low >= high then return end
    end
    return ("%s has gone back and forth here for %d turns running"):format(from.piece, limit)
  end,
}

part {
  options = {
    two_squares = option(3, { min = 0, help = "In how many turns running a boundary may be crossed; 0 for any." }),
  },

  -- Most runs are one turn long, so the latest turn is kept apart from the list of those before it.
  seat_vars = {
    runner = private(),
    run_turn = private(),
    run_from = private(),
    run_to = private(),
    run_leapt = private(),
    run_before = private(),
  },

  wrap = {
    travel = function(game, inner, piece, to, is_leap)
      local seat = game.mover
      local vars = seat.vars
      if is_running(seat, vars, piece) then
        vars.run_before = vars.run_before or {}
        table.insert(vars.run_before, { vars.run_from, vars.run_to, vars.run_leapt })
      else
        vars.runner, vars.run_before = piece, nil
      end
      vars.run_turn, vars.run_from, vars.run_to, vars.run_leapt = seat.turns + 1, piece.cell, to, is_leap
      return inner(piece, to, is_leap)
    end,
  },
}

---@param seat Seat
function two_squares.clear(seat)
  seat.vars.runner = nil
end

return two_squares
