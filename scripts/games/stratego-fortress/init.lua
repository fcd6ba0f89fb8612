-- Stratego Fortress: each seat builds a secret maze, and explores the other's. Tiles are marks, and heroes are pieces.
require "lib.fights"

define {
  name = "stratego-fortress",
  help = "Build a secret maze, and find the flag in the other's.",
  rules = [[
    Each seat lays ten tiles and then twenty walls in its fortress, in secret, and must leave a way from the gate to the
    flag. Then one hero at a time explores the enemy's. A turn goes on until the hero meets a wall, falls, or has taken
    ten steps. What it meets becomes public, and the flag wins.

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

terrain { name = "gate", symbol = "E", color = "#d7af5f", help = "Enemy heroes enter and leave here." }
terrain { name = "stairs", symbol = "≡", letter = "=", color = "#afafaf", help = "A link to another floor." }

-- There is no back row to reach, so the house rules that ask about it do nothing here.
verb { name = "is_back_row", apply = function() return false end }

require "setup"
require "heroes"
require "hints"
