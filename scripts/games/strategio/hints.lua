-- Random games hardly ever have a winner, so bots are told what matters: lines, and whether they are protected.
local lines = require "lib.lines"

local function add_guards(moves, seat, cells)
  for _, cell in ipairs(cells) do
    if not cell:protected_by(seat) then
      for _, beside in ipairs(cell:beside()) do
        if beside.empty then moves[#moves + 1] = { "square", beside } end
      end
      return
    end
  end
end

local function promising(game)
  local mover, moves = game.mover, {}
  for _, line in ipairs(lines.urgent(game, game.options.line, "circle")) do
    if line.gaps[1] then moves[#moves + 1] = { "circle", line.gaps[1] } end
    if line.seat == mover then
      add_guards(moves, mover, line.taken)
      add_guards(moves, mover, line.gaps)
    else
      for _, cell in ipairs(line.taken) do moves[#moves + 1] = { "destroy", cell } end
      for index = 2, #line.gaps do moves[#moves + 1] = { "square", line.gaps[index] } end
    end
  end
  for _ = #moves, 3 do
    -- A fresh start, away from the edges.
    local column, row = game:roll(game.columns) + game:roll(game.columns), game:roll(game.rows) + game:roll(game.rows)
    moves[#moves + 1] = { "circle", game:cell(column // 2, row // 2) }
  end
  return moves
end

local function evaluate(game, seat)
  local length, worth = game.options.line, 0
  for rank, line in ipairs(game:open_lines(seat, length, "circle", 2)) do
    if #line.gaps == 1 and seat == game.mover then return 10 end
    local progress = #line.taken
    for _, cells in ipairs { line.taken, line.gaps } do
      for _, cell in ipairs(cells) do progress = progress + (cell:protected_by(seat) and 0.7 or 0) end
    end
    worth = worth + (progress / length) ^ 2 / rank ^ 2
  end
  return worth
end

part { promising = promising, evaluate = evaluate }
