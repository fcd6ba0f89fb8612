-- Stratego Fortress: each seat builds a secret maze, and explores the other's. Tiles are marks, and heroes are pieces.
require "lib.fights"

define {
  name = "stratego-fortress",
  help = "Build a secret maze, and find the flag in the other's.",
  rules = [[
    You win by finding the flag in the enemy's fortress, which you explore with one hero at a time. Your turn goes on
    until the hero meets a wall, falls, or has taken {steps} steps. What it meets becomes public.

    First each seat builds its own fortress in secret, with ten tiles and then {walls} walls. It must leave a way from
    the gate to the flag.

    The ranked tiles are the guard-king (7), duke (6), soldier (4) and princess (1). The lower rank falls and equal
    ranks both fall, but the princess beats the king. Poison fells all but the wizard, who removes it. A pitfall drops
    the hero one floor. The dwarf alone finds the two passages, which are then a link.
  ]],
  seats = { "red", "blue" },
  options = {
    walls = option(20, { min = 0, max = 25, help = "How many walls each seat builds." }),
    steps = option(10, { min = 1, help = "The most steps in one turn." }),
  },
}

terrain {
  name = "gate", symbol = "E", color = "#d7af5f", picture = "terrain/gate.svg",
  help = "Enemy heroes enter and leave here.",
}

terrain {
  name = "stairs", symbol = "≡", letter = "=", color = "#afafaf", picture = "terrain/stairs.svg",
  help = "A link to another floor.",
}

-- There is no back row to reach, so the house rules that ask about it do nothing here.
verb { name = "is_back_row", apply = function() return false end }

require "setup"
require "heroes"
require "hints"
