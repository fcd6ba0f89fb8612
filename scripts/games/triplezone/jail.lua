-- Destroyed pieces are jailed, until one of their side reaches the enemy border.
local jail = {}

pile { name = "jailed", each_seat = true, holds = "kinds" }
phase { name = "revive", help = "Jailbreak: `revive KIND CELL`." }

part {
  wrap = {
    destroy = function(_, inner, cell)
      local piece = cell.piece
      if piece and piece.owner then
        piece:reveal()
        piece.owner:pile("jailed"):add(piece.kind)
      end
      inner(cell)
    end,
  },
}

---Asks the seat for a revival, if it has a prisoner and somewhere to put one.
---@param game Game
---@param seat Seat
function jail.open(game, seat)
  if seat:pile("jailed").empty then return end
  for _, cell in ipairs(seat:cells("camp")) do
    if cell.empty and not game:closed_to(cell, seat) then return game:ask(seat, "revive") end
  end
end

move {
  name = "revive",
  phase = "revive",
  help = "Puts a jailed piece back with full hp. It cannot act in this turn.",
  args = { arg.item("kind", "jailed"), arg.cell("cell"):inside("camp"):empty() },
  check = function(game, _, cell)
    local closed = game:closed_to(cell, game.mover)
    return closed and ("%s %s"):format(cell, closed)
  end,
  apply = function(game, kind, cell)
    local piece = game:put(cell, game.mover, game.mover:pile("jailed"):take(kind))
    piece:reveal()
    game.vars.has_moved[piece], game.vars.has_attacked[piece] = true, true
    jail.open(game, game.mover)
  end,
}

return jail
