-- The expert game: pieces wear caps, and any of them may act as any kind until it is called.
local actions = require "actions"
local jail = require "jail"
local ranges = require "ranges"

require "forts"

local KINDS, CALLS = { "soldier", "general", "king" }, 2
-- What a soldier is worth in the hints.
local SOLDIER = 0.06

for _, name in ipairs(KINDS) do piece { name = name, amends = true, hidden = true } end

phase {
  name = "setup",
  help = "`swap CELL CELL` in secret, as often as you like; then `ready`.",
  opening = true,
  independent = true,
  -- The king leaves its corner, where everybody would look for it and where the storm comes first.
  bot = function(game)
    local seat = game.mover
    local king, cells = game:pieces(seat, "king")[1], seat:cells("soldiers")
    if not king or not king.cell:inside("kings", seat) then return { { "ready" } } end
    local other = cells[#cells // 4 + game:roll(#cells // 2)]
    return { { "swap", king.cell, other }, { "swap", other, king.cell }, { "ready" } }
  end,
}

move { name = "ready", phase = "setup", help = "Ends your setup." }

move {
  name = "swap",
  phase = "setup",
  help = "Two of your pieces of different kinds change places, unseen.",
  free = true,
  secret = true,
  args = { arg.cell("cell"):mine(), arg.cell("other"):mine():paired_with("cell") },
  check = function(_, cell, other) return cell.piece.kind == other.piece.kind and "the two are of one kind" end,
  apply = function(_, cell, other) cell.piece:swap(other.piece) end,
}

local claim = arg.choice("kind", KINDS):default(function(_, from) return ranges.role(from.piece) end)
move { name = "move", amends = true, args = { actions.move_args[1], actions.move_args[2], claim } }
move { name = "attack", amends = true, args = { actions.attack_args[1], actions.attack_args[2], claim } }

phase { name = "challenge", help = "`allow` the claim, or `call` it." }
phase { name = "forfeit", help = "The claim was true: `forfeit CELL`." }

local function finish(game)
  local claimed = game.vars.claim
  game.vars.claim = nil
  if claimed.breaks_jail then jail.open(game, claimed.piece.owner) end
end

local function can_pay(game, piece)
  return (piece.rank or 0) <= game:kind(game.vars.claim.kind).rank
end

move {
  name = "allow",
  phase = "challenge",
  help = "Lets the action happen.",
  apply = function(game)
    game.vars.claim.breaks_jail = actions.perform(game, game.vars.claim)
    finish(game)
  end,
}

move {
  name = "call",
  phase = "challenge",
  help = "Doubts the claim. A bluffer is jailed; if the claim was true, you forfeit a piece.",
  apply = function(game)
    local claimed = game.vars.claim
    local piece = claimed.piece
    game.vars.calls_made = game.vars.calls_made + 1
    piece:reveal()
    if ranges.role(piece) ~= claimed.kind then
      game:say("it was a bluff, and %s is jailed", piece)
      if piece.cell then game:destroy(piece.cell) end
      return finish(game)
    end
    game:say("it is %s indeed", piece)
    claimed.breaks_jail = actions.perform(game, claimed)
    for _, own in ipairs(game:pieces(game.mover)) do
      if can_pay(game, own) then return game:ask(game.mover, "forfeit") end
    end
    finish(game)
  end,
}

move {
  name = "forfeit",
  phase = "forfeit",
  help = "Jails a piece of your own, of the claimed kind or a lower one.",
  args = { arg.cell("cell"):mine() },
  check = function(game, cell)
    if not can_pay(game, cell.piece) then return ("the forfeit is a %s or lower"):format(game.vars.claim.kind) end
  end,
  apply = function(game, cell)
    game:destroy(cell)
    finish(game)
  end,
}

rule {
  name = "bluffing",
  help = "Pieces are hidden, and a move or attack may claim any kind. The other seat may call twice in a turn.",
  vars = { claim = public(), calls_made = 0 },

  on = { turn_start = function(game) game.vars.calls_made, game.vars.claim = 0, nil end },

  wrap = {
    declare = function(game, inner, action)
      if game.vars.calls_made >= CALLS then return inner(action) end
      game.vars.claim = action
      game:ask(game.mover.next, "challenge")
    end,
  },

  -- For bots: a call jails a bluffer and costs a soldier, and a forfeit should be a soldier far from the fighting.
  promising = function(game)
    local seat, claimed, moves = game.mover, game.vars.claim, {}
    if game.phase == "challenge" then
      local truth = game:could_be(claimed.piece)[claimed.kind] or 0
      return { { "allow", score = 0 }, { "call", score = SOLDIER * (1 - 2 * truth) } }
    end
    for _, piece in ipairs(game.phase == "forfeit" and game:pieces(seat, "soldier") or {}) do
      moves[#moves + 1] = { "forfeit", piece.cell, score = -math.abs(piece.cell.row - seat.back_row) / 1000 }
    end
    return moves
  end,

  status = function(game)
    local claimed = game.phase == "challenge" and game.vars.claim
    return claimed and ("claimed: %s %s %s as a %s"):format(claimed.name, claimed.piece.cell, claimed.to, claimed.kind)
  end,
}
