-- Forts and strongholds: areas that keep the enemy out and heal the king.
local SORTS = {
  fort = { radius = 1, to_build = 4, falls_with = 2, heals = 2, symbol = "+" },
  stronghold = { radius = 2, to_build = 10, falls_with = 5, heals = 5, symbol = "#" },
}
local NEAR, FULL_HP = 2, 10

local function gap(area, cell)
  return area.centre:distance(cell) - SORTS[area.sort].radius
end

local function garrison(cells, seat)
  local count = 0
  for _, cell in ipairs(cells) do
    if cell.owner == seat then count = count + 1 end
  end
  return count
end

local function refuse_site(game, sort, centre)
  local seat, cells = game.mover, centre:area(sort.radius)
  if garrison(cells, seat) < sort.to_build then return "it needs %d of your pieces inside", sort.to_build end
  if #cells < (2 * sort.radius + 1) ^ 2 then return "the area must lie wholly on the board" end
  for _, cell in ipairs(cells) do
    if not cell:inside("sites", seat) then return ("you cannot build on row %d"):format(cell.row) end
    if cell.blocked or seat:opposes(cell.owner) then return ("%s has storm or an enemy on it"):format(cell) end
  end
  for _, area in ipairs(game.vars.areas) do
    if gap(area, centre) - sort.radius <= NEAR then
      return ("it is too near the %s at %s"):format(area.sort, area.centre)
    end
  end
end

for _, name in ipairs { "fort", "stronghold" } do
  local sort = SORTS[name]
  local side = 2 * sort.radius + 1
  mark { name = name, symbol = sort.symbol, help = "No enemy stands on it or crosses it." }
  move {
    name = name,
    help = ("Builds on a %d×%d area that has %d of your pieces."):format(side, side, sort.to_build),
    free = true,
    args = { arg.cell("centre"):inside("sites") },
    precheck = function(game)
      if game.vars.attacks_made > 0 then return "nothing is built after an attack" end
      if game.vars.built_in == game.turn then return "a seat builds once in a turn" end
    end,
    check = function(game, centre) return refuse_site(game, sort, centre) end,
    apply = function(game, centre)
      game.vars.built_in = game.turn
      table.insert(game.vars.areas, { sort = name, centre = centre, seat = game.mover, built_in = game.turn })
      for _, cell in ipairs(centre:area(sort.radius)) do cell:mark(name, game.mover) end
    end,
  }
end

local function topple(game)
  local areas = game.vars.areas
  for index = #areas, 1, -1 do
    local area = areas[index]
    local sort = SORTS[area.sort]
    local cells = area.centre:area(sort.radius)
    -- The storm comes from the sides, so it touches a corner first.
    if garrison(cells, area.seat) <= sort.falls_with or cells[1].blocked or cells[#cells].blocked then
      game:say("%s's %s at %s falls", area.seat, area.sort, area.centre)
      for _, cell in ipairs(cells) do cell:unmark(area.sort, area.seat) end
      table.remove(areas, index)
    end
  end
end

local function heal(game, king, name)
  local seat = king.owner
  local spent = seat.vars.healing_spent
  for _, area in ipairs(game.vars.areas) do
    local is_ready = area.sort == name and area.seat == seat and not spent[area.built_in]
    if is_ready and king.hp < FULL_HP and gap(area, king.cell) <= NEAR then
      king.hp = math.min(king.hp + SORTS[name].heals, FULL_HP)
      spent[area.built_in] = name == "stronghold" or nil
      game:tell(seat, "the %s heals %s to %d hp", name, king, king.hp)
    end
  end
end

rule {
  name = "forts",
  help = "Once in a turn, before attacking, a seat may build. Enemies cannot enter, and the king is healed within 2.",
  rules = [[A fort heals 2 hp each turn, and falls with two pieces inside. A stronghold heals 5 once, gives one more
    attack each turn, and falls with five. A piece that starts a move inside ends it within 2.]],
  vars = { areas = {}, built_in = 0 },
  -- Private, since it would show where a wounded king is.
  seat_vars = { healing_spent = private {} },
  ending = topple,

  on = {
    turn_start = function(game)
      if not game.vars.areas[1] then return end
      for _, king in ipairs(game:pieces(game.mover, "king")) do
        heal(game, king, "fort")
        heal(game, king, "stronghold")
      end
    end,
  },

  forbid = {
    move = function(game, from, to)
      for _, area in ipairs(game.vars.areas) do
        if area.seat == game.mover and gap(area, from) <= 0 and gap(area, to) > NEAR then
          return ("a move from inside the %s ends within %d of it"):format(area.sort, NEAR)
        end
      end
    end,
  },

  wrap = {
    closed_to = function(_, inner, cell, seat)
      local builder = cell:marked("fort") or cell:marked("stronghold")
      return builder and builder ~= seat and "is inside an enemy fort or stronghold" or inner(cell, seat)
    end,

    attack_allowance = function(game, inner, seat)
      local allowance = inner(seat)
      for _, area in ipairs(game.vars.areas) do
        if area.seat == seat and area.sort == "stronghold" then allowance = allowance + 1 end
      end
      return allowance
    end,
  },
}
