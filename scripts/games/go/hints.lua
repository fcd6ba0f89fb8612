-- For bots: take and save groups, make the rival's short of liberties, spread out, and never fill an eye.

local MOST_SUGGESTED = 14
-- What each point of the scores below is worth to the search.
local POINT = 0.02
-- The points for a liberty of a lone stone, by how many it has.
local URGENCY = { 3, 0.8, 0.2 }

---Adds to the scores of the liberties of each group that has few.
local function score_fights(game, scores)
  local is_seen = {}
  for _, stone in ipairs(game:pieces()) do
    if stone.owner and not is_seen[stone.cell] then
      local group, liberties = stone.cell:group(), stone.cell:liberties()
      for _, cell in ipairs(group) do is_seen[cell] = true end
      local urgency = URGENCY[#liberties]
      for _, liberty in ipairs(urgency and liberties or {}) do
        scores[liberty] = (scores[liberty] or 0) + urgency * math.sqrt(#group)
      end
    end
  end
end

---What an empty cell is worth for where it lies; nil for one of the mover's eyes.
local function worth(game, cell)
  local own, empty, sides = 0, 0, cell:beside()
  for _, side in ipairs(sides) do
    if side.empty then empty = empty + 1 elseif side.owner == game.mover then own = own + 1 end
  end
  if own == #sides then return nil end
  local height = math.min(cell.column, cell.row, game.columns + 1 - cell.column, game.rows + 1 - cell.row)
  return 0.3 * math.min(height, 3) + 0.1 * empty - (own > 2 and 0.5 or 0)
end

local function promising(game)
  local scores, moves = {}, {}
  score_fights(game, scores)
  for _, cell in ipairs(game:cells()) do
    local score = cell.empty and worth(game, cell)
    if score then
      local whim = game:roll(100) / 200
      moves[#moves + 1] = { "place", cell, score = POINT * (score + (scores[cell] or 0) + whim) }
    end
  end
  table.sort(moves, function(a, b) return a.score > b.score end)
  return table.move(moves, 1, MOST_SUGGESTED, 1, {})
end

part { promising = promising }
