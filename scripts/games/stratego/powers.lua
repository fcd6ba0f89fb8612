-- The powers of Fire & Ice. Using one shows the user, and any target.
local fights = require "lib.fights"

rule {
  name = "powers",
  help = "Some pieces may use a power in place of a move. Range counts orthogonal steps, through anything.",
  options = { powers = option(true, { help = "With false it is the plain game." }) },
}

local function power(name, kinds, keys)
  local effect = keys.apply
  keys.name = name
  keys.args = { arg.cell("from"):mine():kind(table.unpack(kinds)), keys.args }
  keys.precheck = function(game)
    if not game.options.powers then return "powers are turned off" end
  end
  keys.apply = function(game, from, to)
    from.piece:reveal()
    effect(game, from.piece, to)
  end
  move(keys)
end

local function ranged_power(name, kind, range, help, effect)
  power(name, { kind }, {
    help = ("The %s, at range %d: %s"):format(kind, range, help),
    args = arg.cell("target"):within(range, "from"):enemy(),
    check = function(_, from, target)
      if math.abs(from.column - target.column) + math.abs(from.row - target.row) > range then
        return ("%s is more than %d orthogonal steps from %s"):format(target, range, from)
      end
    end,
    apply = function(game, user, target)
      local victim = target.piece
      victim:reveal()
      game:say("%s uses %s on %s at %s", user, name, victim, target)
      effect(game, victim)
    end,
  })
end

local function is_at_most(rank, piece)
  return piece.rank ~= nil and piece.rank <= rank
end

local function fell(game, piece)
  game:say("%s falls", piece)
  fights.fell(game, piece)
end

local function refuse_flight(_, from, to)
  local between = from:between(to)
  if not between or not between[1] then return "a dragon flies over at least one piece" end
  for _, cell in ipairs(between) do
    if not cell.piece then return "a dragon flies over an unbroken run of pieces, and lands just beyond" end
  end
end

power("fly", { "dragon" }, {
  help = "The dragon: in line over an unbroken run of pieces, to the empty cell just beyond.",
  args = arg.cell("to"):reached_from("from", slide("orthogonal"):over("pieces")),
  check = { refuse_flight, "two-squares" },
  apply = function(game, dragon, to) game:travel(dragon, to) end,
})

power("dash", { "knight", "rider" }, {
  help = "A knight or rider: moves or attacks two cells in line, over empty land.",
  args = arg.cell("to"):reached_from("from", slide("orthogonal"):range(2, 2):capturing()),
  check = { "two-squares" },
  apply = function(game, piece, to) game:travel(piece, to) end,
})

ranged_power("reveal", "mage", 2, "shows the target.", function() end)

ranged_power("charm", "sorceress", 2, "a target of rank 5 or less changes sides.", function(game, victim)
  if not is_at_most(5, victim) then return end
  game:say("%s goes over to %s", victim, game.mover)
  victim.owner = game.mover
end)

ranged_power("shoot", "elf", 3, "a target of rank 3 or less falls.", function(game, victim)
  if is_at_most(3, victim) then fell(game, victim) end
end)

local function enemies_around(game, centre)
  local enemies = {}
  for _, cell in ipairs(centre:area(1)) do
    if game.mover:opposes(cell.owner) then enemies[#enemies + 1] = cell.piece end
  end
  return enemies
end

power("rampage", { "beast" }, {
  help = "The beast: enemies around it of rank 5 or less fall, and it falls to a trap or to rank 5 or more.",
  check = function(game, from)
    if not enemies_around(game, from)[1] then return "there is no enemy around the beast" end
  end,
  apply = function(game, beast)
    local enemies, is_doomed = enemies_around(game, beast.cell), false
    for _, enemy in ipairs(enemies) do
      enemy:reveal()
      is_doomed = is_doomed or enemy:is("bomb") or (enemy.rank or 0) >= 5
      if is_at_most(5, enemy) then fell(game, enemy) else game:say("%s stands", enemy) end
    end
    if is_doomed then fell(game, beast) end
    for _, enemy in ipairs(enemies) do
      if enemy:is("bomb") and enemy.cell then game:detonate(enemy.cell) end
    end
  end,
})
