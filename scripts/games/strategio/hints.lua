-- For bots. Random games hardly ever have a winner, so they are told what matters: lines, and who protects them.
local lines = require "lib.lines"

-- What a move that helps or harms a line is worth, by how many circles the line lacks.
local URGENCY = { 0.015, 0.005, 0.0025 }
-- The share of that which it is worth to protect one of the line's cells.
local GUARD = 0.5
-- What a square or a cross is worth.
local ROOM = 0.025
-- Each way from a cell, the piece that protects the cell from there, and the way back.
local SIDES = {
  { "n", "square", "s" }, { "ne", "cross", "sw" }, { "e", "square", "w" }, { "se", "cross", "nw" },
  { "s", "square", "n" }, { "sw", "cross", "ne" }, { "w", "square", "e" }, { "nw", "cross", "se" },
}

---Gives a list of moves, and a function that adds to a move's score. So a move that serves two lines counts twice.
local function scoreboard()
  local moves, listed = {}, { circle = {}, square = {}, cross = {}, arrow = {}, destroy = {} }
  return moves, function(score, name, cell, facing)
    if not listed[name][cell] then
      listed[name][cell] = { name, cell, facing, score = 0 }
      moves[#moves + 1] = listed[name][cell]
    end
    listed[name][cell].score = listed[name][cell].score + score
  end
end

---Scores the ways to protect a cell. An arrow protects less than the others do, but is harder to destroy.
local function guard(add, score, cell)
  for _, side in ipairs(SIDES) do
    local post = cell:step(side[1])
    if post and post.empty then
      add(score, side[2], post)
      add(score / 4, "arrow", post, side[3])
    end
  end
end

local function build(add, line, urgency)
  for _, gap in ipairs(line.gaps) do add(urgency, "circle", gap) end
  for _, cells in ipairs { line.taken, line.gaps } do
    for _, cell in ipairs(cells) do
      if not cell:protected_by(line.seat) then guard(add, GUARD * urgency, cell) end
    end
  end
end

local function spoil(add, line, urgency)
  for _, cell in ipairs(line.taken) do add(urgency, "destroy", cell) end
  for _, gap in ipairs(line.gaps) do
    add(urgency, "square", gap)
    add(urgency / 2, "circle", gap)
    if #line.gaps == 1 then guard(add, GUARD * urgency, gap) end
  end
end

---A cell at random, and more often away from the edges.
local function fresh_start(game)
  local frontier = game.frontier
  if frontier then return frontier[game:roll(#frontier)] end
  local column, row = game:roll(game.columns) + game:roll(game.columns), game:roll(game.rows) + game:roll(game.rows)
  return game:cell(column // 2, row // 2)
end

local function promising(game)
  local moves, add = scoreboard()
  for _, line in ipairs(lines.urgent(game, game.options.line, "circle")) do
    local urgency = URGENCY[#line.gaps] or URGENCY[#URGENCY]
    if line.seat == game.mover then build(add, line, urgency) else spoil(add, line, urgency) end
  end
  for _ = #moves, 3 do add(URGENCY[#URGENCY], "circle", fresh_start(game)) end
  return moves
end

---Squares and crosses win room to build in. A seat's two best lines count too, and in those a cell that it protects is
---as good as a circle.
local function evaluate(game, seat)
  local length, worth = game.options.line, ROOM * (game:count(seat, "square") + game:count(seat, "cross"))
  for rank, line in ipairs(game:open_lines(seat, length, "circle", 2)) do
    if #line.gaps == 1 and seat == game.mover then return 10 end
    local progress = #line.taken
    for _, cells in ipairs { line.taken, line.gaps } do
      for _, cell in ipairs(cells) do progress = progress + (cell:protected_by(seat) and 1 or 0) end
    end
    worth = worth + (progress / (2 * length) / rank) ^ 2
  end
  return worth
end

part { promising = promising, evaluate = evaluate }
