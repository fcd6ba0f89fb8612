-- Where the two knights stand among the five cells that the bishops and the queen leave.
local KNIGHTS = { { 1, 2 }, { 1, 3 }, { 1, 4 }, { 1, 5 }, { 2, 3 }, { 2, 4 }, { 2, 5 }, { 3, 4 }, { 3, 5 }, { 4, 5 } }

---The kinds of the back row, by the usual numbering. They are put in from the last to be chosen to the first.
local function back_row(number)
  local kinds = { "rook", "king", "rook" }
  for _, place in ipairs(KNIGHTS[number // 96 + 1]) do table.insert(kinds, place, "knight") end
  table.insert(kinds, number // 16 % 6 + 1, "queen")
  local light, dark = number % 4 * 2 + 2, number // 4 % 4 * 2 + 1
  table.insert(kinds, math.min(light, dark), "bishop")
  table.insert(kinds, math.max(light, dark), "bishop")
  return kinds
end

local function shuffle(game)
  assert(game.columns == 8, "chess960 needs a board of eight columns")
  -- If the rule is added in mid-game, fresh back rows would bring pieces back that have left them.
  if game.turns > 0 then return end
  local number = game.options.arrangement
  if number < 0 then number = game:roll(960) - 1 end
  for _, seat in ipairs(game.seats) do
    for column, kind in ipairs(back_row(number)) do game:put(game:cell(column, seat.back_row), seat, kind) end
  end
end

---The two end where they would in ordinary chess.
local function castling_cells(game, _, king, rook)
  local row = king.cell.row
  if rook.cell.column > king.cell.column then return game:cell(7, row), game:cell(6, row) end
  return game:cell(3, row), game:cell(4, row)
end

local function bottom(_, row) return row == 1 end
local function top(_, row, _, rows) return row == rows end

rule {
  name = "chess960",
  help = "In chess, the back rows are shuffled.",
  rules = "To castle, move the king onto its rook, or type `O-O` or `O-O-O`.",
  needs = { verbs = { "castling_cells" }, reason = "it is for chess" },
  harmless_to = { "material" },
  options = { arrangement = option(-1, { min = -1, max = 959, help = "Which of the 960 to play; -1 draws one." }) },
  board = { regions = { white = { throne = bottom, corners = bottom }, black = { throne = top, corners = top } } },
  setup = shuffle,
  wrap = { castling_cells = castling_cells },
}

piece {
  name = "king",
  amends = true,
  help = "Steps any way. It castles by moving onto a rook.",
  manoeuvres = { castling = slide("sideways"):from("throne"):unmoved():onto_friend() },
}
