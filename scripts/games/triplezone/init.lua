define {
  name = "triplezone",
  help = "A war game with hit points and no dice: hold three zones, or jail the king.",
  rules = [[
    You win if, when a round ends, you have more pieces than your rival in each of the three zones (the rows of `=`), or
    the enemy king is in jail. In your turn you make up to three moves, then up to three attacks, and then type `end`.
    Each piece moves once and attacks once.

    A step goes to any of the eight cells around. A path may pass over enemies, but not over your own pieces. An attack
    along a row, column or diagonal is blocked by any piece between. A piece with no hit points (hp) left is jailed, and
    reaching the enemy's border row frees all of your jailed pieces.

    From round `storm_start` on, a storm takes the outer columns. When it would take the last two, the seat with more
    zones wins, or else the seat with more hp.
  ]],
  seats = { "red", "blue" },

  setup = function(game)
    for _, seat in ipairs(game.seats) do
      for _, kind in ipairs { "soldier", "general", "king" } do
        for _, cell in ipairs(seat:cells(kind .. "s")) do game:put(cell, seat, kind) end
      end
    end
  end,
}

terrain { name = "zone", symbol = "=", color = "#d7d787", help = "The seat with more pieces in this row holds it." }
terrain { name = "border", symbol = "-", color = "#afafaf", help = "Closed to its seat; frees the other's prisoners." }

local PICTURES = { soldier = "army/infantry.svg", general = "army/general.svg", king = "army/crown.svg" }

local function unit(name, symbol, rank, count, hp, help)
  piece {
    name = name, symbol = symbol, picture = PICTURES[name], rank = rank, count = count, help = help,
    values = { hp = hp }, shows = "hp",
  }
end

unit("soldier", "s", 1, 36, 1, [[1 hp; moves 1, and does 1 damage within 1. Within 3 of its king it may leap to any cell
  within 3 of that king. Otherwise, within 3 of a general, it moves and attacks at range 2.]])
unit("general", "G", 2, 3, 3, "3 hp; moves 2, and does 2 damage within 2.")
unit("king", "K", 3, 1, 10, "10 hp; moves 5, and does 3 damage within 5, or 1 within 10.")

require "actions"
require "round-end"
require "hints"
