-- For bots. Random games hardly ever have a winner, so they are told what matters: lines, and who protects them.
local lines = require "lib.lines"

-- What a move that helps or harms a line is worth, by how many circles the line lacks.
local URGENCY = { 0.015, 0.005, 0.0025 }
-- The share of that which it is worth to protect one of the line's cells.
local GUARD = 0.5
-- What a square or a cross is worth.
local ROOM = 0.025
-- In circles: what it is worth to a line that its seat protects one of its circles, and one of its gaps.
local SAFE_CIRCLE, SAFE_GAP = 1, 0.7
-- The share of its worth that a line keeps while rivals protect a gap, if their pieces can be destroyed.
local BESIEGED = 0.5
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

---The rivals' pieces that protect a line's gaps; nil if the seat may not destroy them all.
local function besiegers(seat, line)
  local found = {}
  for _, gap in ipairs(line.gaps) do
    for _, piece in ipairs(gap:protectors()) do
      if piece.owner ~= seat then
        if piece.cell:protected_by(piece.owner) then return nil end
        found[#found + 1] = piece
      end
    end
  end
  return found
end

---The seat's best line that is half made, and that only pieces which it may destroy keep closed; and those pieces.
local function besieged_line(game, seat)
  local length = game.options.line
  for _, line in ipairs(game:open_lines(seat, length, "circle", 3, true)) do
    local pieces = #line.gaps <= length / 2 and besiegers(seat, line)
    if pieces and pieces[1] then return line, pieces end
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
  local besieged, pieces = besieged_line(game, game.mover)
  for _, piece in ipairs(pieces or {}) do add(URGENCY[#besieged.gaps] or URGENCY[#URGENCY], "destroy", piece.cell) end
  for _ = #moves, 3 do add(URGENCY[#URGENCY], "circle", fresh_start(game)) end
  return moves
end

---From 0 to 1: how far a line has come, where each of its cells is to have a circle that its seat protects.
local function progress(seat, line)
  local done = #line.taken
  for _, cell in ipairs(line.taken) do done = done + (cell:protected_by(seat) and SAFE_CIRCLE or 0) end
  for _, cell in ipairs(line.gaps) do done = done + (cell:protected_by(seat) and SAFE_GAP or 0) end
  return done / ((1 + SAFE_CIRCLE) * (#line.taken + #line.gaps))
end

---Squares and crosses win room to build in. A seat's two best lines count too, and one that it may yet free.
local function evaluate(game, seat)
  local worth = ROOM * (game:count(seat, "square") + game:count(seat, "cross"))
  for rank, line in ipairs(game:open_lines(seat, game.options.line, "circle", 2)) do
    if #line.gaps == 1 and seat == game.mover then return 10 end
    worth = worth + (progress(seat, line) / rank) ^ 2
  end
  local besieged, pieces = besieged_line(game, seat)
  return worth + (besieged and BESIEGED * progress(seat, besieged) ^ 2 / #pieces or 0)
end

part { promising = promising, evaluate = evaluate }
