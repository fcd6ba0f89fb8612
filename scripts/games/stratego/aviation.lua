-- Aviation: guns that fire at what is lit, and transports that win by landing.
require "step-and-attack"
require "mover-loses"

terrain {
  name = "aerodrome", symbol = "⌂", letter = "^", color = "#d7af5f", picture = "terrain/aerodrome.svg",
  help = "An enemy transport wins here.",
}

local function in_line(range)
  return arg.cell("target"):reached_from("from", slide("orthogonal"):range(range):over("pieces"):only_capturing())
end

move {
  name = "light",
  help = "A searchlight or balloon, up to three cells in line: the target is lit until your next turn ends.",
  args = { arg.cell("from"):mine():kind("searchlight", "balloon"), in_line(3) },
  apply = function(game, from, target)
    local seat, piece = game.mover, target.piece
    from.piece:reveal()
    piece:reveal()
    piece.lit, seat.vars.lit_until[piece] = true, seat.turns + 2
    game:say("%s lights up %s at %s", from.piece, piece, target)
  end,
}

move {
  name = "fire",
  help = "A gun fells a lit plane in line, within its range.",
  args = { arg.cell("from"):mine():kind("gun"), in_line(5) },
  check = function(_, from, target)
    local piece, range = target.piece, from.piece.traits.range
    if not piece.lit then return ("the piece at %s is not lit"):format(target) end
    if piece.kind and not piece:is("plane") then return "guns fire only at planes" end
    if from:distance(target) > range then return ("%s has a range of %d"):format(from.piece, range) end
  end,
  apply = function(game, from, target)
    from.piece:reveal()
    game:say("%s shoots down %s at %s", from.piece, target.piece, target)
    game:destroy(target)
  end,
}

-- Where a transport goes instead of falling, if it has somewhere to go.
local function refuge(attacker, defender)
  if not defender:is("transport") or (attacker.rank or 0) < 5 then return nil end
  local behind = defender.cell:step(defender.owner.forward == "n" and "s" or "n")
  return behind and behind.empty and behind or nil
end

local function has_landed(piece)
  return piece:is("transport") and piece.cell:inside("aerodrome", piece.owner.next)
end

ending {
  name = "landing",
  help = "A transport that reaches the enemy aerodrome wins.",
  on = {
    enter = function(game, piece)
      if has_landed(piece) then game:win(piece.owner, "a transport has landed") end
    end,
  },
}

ending { name = "no-transport", help = "It is a draw when neither seat has a transport." }

rule {
  name = "aviation",
  waive = { "flag" },
  help = "A transport that reaches the enemy aerodrome wins. If neither seat has one left, it is a draw.",
  rules = [[An attacked gun beats any plane but a bomber. A transport that rank 5 or more attacks is pushed one cell
    back, and falls only if it cannot be. Lights and guns reach over any piece.]],
  piece_vars = { lit = public() },
  seat_vars = { lit_until = {} },

  setup = function(game)
    for _, seat in ipairs(game.seats) do
      for _, cell in ipairs(seat:cells("aerodrome")) do cell.terrain = "aerodrome" end
    end
  end,

  wrap = {
    judge = function(_, inner, attacker, defender)
      if defender:is("gun") then return attacker.kind == "bomber" and "defender" or "attacker" end
      return refuge(attacker, defender) and "neither" or inner(attacker, defender)
    end,

    fight = function(game, inner, attacker, defender)
      local behind = refuge(attacker, defender)
      inner(attacker, defender)
      if behind and defender.cell then
        game:say("it is pushed back to %s", behind)
        defender:move(behind)
      end
    end,

    travel = function(game, inner, piece, to)
      return inner(piece, to) and not (game:ends_by("landing") and has_landed(piece))
    end,

    test_stuck = function(game, inner)
      if not game:ends_by("no-transport") or game:count(nil, "transport") > 0 then return inner() end
      game:tie("no transport is left")
    end,
  },

  on = {
    turn_end = function(game)
      local seat = game.mover
      for piece, last_turn in pairs(seat.vars.lit_until) do
        if seat.turns >= last_turn then piece.lit, seat.vars.lit_until[piece] = nil, nil end
      end
    end,
  },

  status = function(game)
    local cells = {}
    for _, piece in ipairs(game:pieces()) do
      if piece.lit then cells[#cells + 1] = piece.cell.name end
    end
    return cells[1] and "lit: " .. table.concat(cells, ", ")
  end,
}
