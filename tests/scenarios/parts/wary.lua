-- Refuses about one move in three, by all that a trial shows, so whatever a trial leaked would change the legal moves.
local function impression(game)
  local sum = game.position + game:count() + #(game.winners or {})
  for _, piece in ipairs(game:pieces()) do
    sum = sum + #(piece.kind or "") + (piece.owner == game.mover and piece.cell.row or 0)
  end
  return sum
end

rule {
  name = "wary",
  ensure = function(game) return game.move.args[1] and impression(game) % 3 == 0 and "it looks wrong" end,
  status = function(game) return "may pass: " .. tostring(game:try { "pass" }) end,
  evaluate = function(game, seat) return game:can_move(seat) and 0.01 or 0 end,
}
