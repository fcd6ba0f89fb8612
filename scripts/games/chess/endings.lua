local en_passant = require "en-passant"
local progress = require "lib.progress"
local specials = require "lib.specials"
require "lib.repetition"

local QUIET_MOVES = 100

local function keeps_king(game) return game:count(game.mover, "king") > 0 end

ending {
  name = "checkmate",
  help = "A seat that is in check, and can do nothing about it, loses.",
  stuck = function(game)
    if not game:in_check(game.mover) or specials.can_play(game, keeps_king) then return end
    game:win(game.mover.next, "checkmate")
  end,
}

ending {
  name = "king-lost",
  help = "A seat whose last king is destroyed or taken over loses.",
  on = {
    leave = function(game, piece, seat)
      if piece:is("king") and game:count(seat, "king") == 0 then game:win(seat.next, "the king is lost") end
    end,
  },
}

ending {
  name = "stalemate",
  help = "It is a draw when a seat that is not in check cannot move.",
  stuck = function(game)
    if not game:in_check(game.mover) and not specials.can_play(game, keeps_king) then game:tie("stalemate") end
  end,
}

-- A position in which a pawn can be taken en passant never comes again.
verb {
  name = "situation",
  amends = true,
  apply = function(game) return not en_passant.open_cell(game) and game.position or nil end,
}

ending {
  name = "fifty-moves",
  help = "It is a draw after fifty moves of each seat with no capture or pawn move.",
  on = { leave = progress.note },
  standstill = function(game)
    if progress.quiet_moves(game) >= QUIET_MOVES then game:tie(QUIET_MOVES .. " moves with no capture or pawn move") end
  end,
}

ending {
  name = "material",
  help = "It is a draw when the kings have only one knight with them, or only bishops on one colour.",
  hopeless = function(game)
    if game:count(nil, "slight") < game:count() then return end
    local colours = { [0] = 0, [1] = 0 }
    for _, bishop in ipairs(game:pieces(nil, "bishop")) do colours[(bishop.cell.column + bishop.cell.row) % 2] = 1 end
    if game:count(nil, "knight") + colours[0] + colours[1] <= 1 then return "too little material to mate" end
  end,
}
