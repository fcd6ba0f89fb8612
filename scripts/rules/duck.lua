local specials = require "lib.specials"

---`@d5`, or just the cell.
local function read_duck(game, text)
  local name, rest = text:match("^@?(%a%d+)(.*)")
  if game.phase == "duck" and name and game:cell(name) then return { "duck", game:cell(name) }, rest end
end

rule {
  name = "duck",
  help = "In chess, each turn ends with moving a duck, which stands in everybody's way.",
  rules = "There is no check: you win by taking the king.",
  needs = { verbs = { "in_check" }, reason = "it is for chess" },
  waive = { "check", "safe-castling", "checkmate", "stalemate" },
  after = {
    any = function(game)
      if game.phase == "play" and not game.move.free then game:ask(game.mover, "duck") end
    end,
  },
  notation = read_duck,
  spell = function(_, written) return written[1] == "duck" and "@" .. written[2].name end,
}

piece {
  name = "duck", symbol = "◆", letter = "*", color = "yellow", picture = "marks/duck.svg",
  help = "It is nobody's, and cannot be taken.",
}

phase { name = "duck", help = "Move the duck to an empty cell." }

move {
  name = "duck",
  phase = "duck",
  help = "Moves the duck to an empty cell.",
  main = true,
  args = { arg.cell("cell"):empty() },
  apply = function(game, cell)
    local duck = game:pieces(nil, "duck")[1]
    if duck then duck:move(cell) else game:put(cell, nil, "duck") end
  end,
}

ending {
  name = "fowling",
  help = "A seat that cannot move wins.",
  stuck = function(game)
    if not specials.can_play(game) then game:win(game.mover, "it cannot move") end
  end,
}
