rule {
  name = "spotter",
  help = "Two spotters for each army: one fells a neighbour by naming its kind.",
  rules = "An army that is then too large for its home leaves out the pieces that it does not place.",
  needs = { games = { "stratego" } },
}

piece {
  name = "spotter",
  symbol = "1",
  picture = "army/spotter.svg",
  help = "May `spot` a neighbour.",
  rank = 1,
  count = 2,
  hidden = true,
  moves = { step("orthogonal"):capturing() },
}

local function kinds_in_army(game, _, target)
  local names = {}
  for _, kind in ipairs(game:kinds()) do
    if kind.counts[target.owner] > 0 then names[#names + 1] = kind.name end
  end
  return names
end

move {
  name = "spot",
  help = "A spotter names a neighbour's kind. If it is right, the neighbour falls.",
  args = {
    arg.cell("from"):mine():kind("spotter"),
    arg.cell("target"):beside("from"):enemy(),
    arg.choice("kind", kinds_in_army),
  },
  apply = function(game, from, target, guess)
    from.piece:reveal()
    local is_right = target.piece.kind == guess
    game:say("the spotter's guess of %s at %s is %s", game:kind(guess).title, target, is_right and "right" or "wrong")
    if is_right then game:destroy(target) else target.piece:rule_out(guess) end
  end,
}
