-- Exploring: one hero at a time, step by step.
local fights = require "lib.fights"
local maze = require "maze"

local function hero_kind(name, symbol, rank, picture)
  piece { name = name, symbol = symbol, rank = rank, picture = picture, tags = { "hero" } }
end

hero_kind("king", "K", 7, "army/crown.svg")
hero_kind("knight", "N", 5, "army/knight.svg")
hero_kind("wizard", "W", 3, "army/wizard.svg")
hero_kind("dwarf", "D", 2, "army/axe.svg")

pile { name = "heroes", each_seat = true, start = { "king", "knight", "wizard", "dwarf" } }

local function hero_of(game)
  return game:pieces(game.mover, "hero")[1]
end

local function needs_hero(game)
  return not hero_of(game) and "you have no hero inside"
end

local function duel(game, hero, cell, tile)
  local lead, fallen = game:strength(hero) - tile.rank, "attacker"
  if not (tile.name == "princess" and hero:is("king")) then
    fallen = lead == 0 and game:break_tie(hero) or lead > 0 and "defender" or "attacker"
  end
  local is_shown = fallen ~= "attacker" or game:unmasks_survivor(hero)
  local outcome = ({ attacker = "falls", defender = "wins", both = "both fall" })[fallen]
  game:say("%s meets %s at %s, and %s", hero, is_shown and "the " .. tile.name or "a guard", cell, outcome)
  if is_shown then cell:reveal_mark(tile.name) end
  if fallen ~= "attacker" then cell:unmark(tile.name) end
  if fallen ~= "defender" then fights.fell(game, hero) end
end

local function open_passage(game, hero, owner)
  local ends = game:marked("passage", owner)
  if not hero:is("dwarf") or #ends < 2 then return end
  game:say("%s finds the passage between %s and %s", hero, ends[1], ends[2])
  for _, cell in ipairs(ends) do cell:reveal_mark("passage") end
  local are_neighbours = ends[1]:distance(ends[2]) == 1 and #ends[1]:direction(ends[2]) == 1
  if are_neighbours then ends[1]:clear_edge(ends[2]) else ends[1]:link(ends[2]) end
end

ending { name = "flag", help = "A hero that finds the enemy flag wins." }

local function arrive(game, hero, cell)
  local owner = hero.owner.next
  local tile = maze.tiles(game, owner)[cell]
  hero:move(cell)
  if cell.terrain == "land" then cell:mark("explored") end
  if not tile then return end
  if tile.rank then return duel(game, hero, cell, tile) end
  if tile.name == "passage" then return open_passage(game, hero, owner) end
  game:say("%s meets the %s at %s", hero, tile.name, cell)
  cell:reveal_mark(tile.name)
  if tile.name == "flag" then return game:ends_by("flag") and game:win(hero.owner, "the flag is found") end
  if tile.name == "pitfall" then return arrive(game, hero, maze.below(game, cell)) end
  game:say(hero:is("wizard") and "%s removes it" or "%s falls", hero)
  if hero:is("wizard") then cell:unmark("poison") else fights.fell(game, hero) end
end

move {
  name = "enter",
  help = "Puts a hero on the enemy gate. A fallen one ends the turn, and costs the next.",
  free = true,
  args = { arg.choice("kind", { "king", "knight", "wizard", "dwarf" }) },
  precheck = function(game) return hero_of(game) and "you have a hero inside" end,
  check = function(game, kind)
    local seat = game.mover
    if seat:pile("heroes"):count(kind) + seat:pile("lost"):count(kind) == 0 then return "that hero is not yours" end
  end,
  apply = function(game, kind)
    local seat = game.mover
    if not seat:pile("heroes"):take(kind) then
      seat:pile("lost"):take(kind)
      game:skip(seat)
      game:end_turn()
    end
    game:put(maze.gate(seat.next), seat, kind)
  end,
}

move {
  name = "move",
  help = "Takes one step with the hero.",
  main = true,
  free = true,
  args = { arg.cell("from"):mine():kind("hero"), arg.cell("to"):beside("from"):empty() },
  apply = function(game, from, to)
    local hero = from.piece
    if from:walled(to) then
      from:wall(to)
      game:say("%s meets a wall between %s and %s", hero, from, to)
      return game:end_turn()
    end
    game.vars.steps_taken = game.vars.steps_taken + 1
    arrive(game, hero, to)
    if not hero.cell or game.vars.steps_taken >= game.options.steps then game:end_turn() end
  end,
}

move {
  name = "leave",
  help = "The hero goes out by the gate, unharmed.",
  precheck = needs_hero,
  check = function(game) return hero_of(game).cell.terrain ~= "gate" and "a hero leaves by the gate" end,
  apply = function(game)
    game.mover:pile("heroes"):add(hero_of(game).kind)
    hero_of(game):remove()
  end,
}

move {
  name = "surrender",
  help = "The hero falls where it stands.",
  precheck = needs_hero,
  apply = function(game) fights.fell(game, hero_of(game)) end,
}

part {
  vars = { steps_taken = 0 },
  on = { turn_start = function(game) game.vars.steps_taken = 0 end },
  status = function(game)
    return game.phase == "play" and "steps left: " .. game.options.steps - game.vars.steps_taken
  end,
}
