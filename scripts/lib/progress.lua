-- Counts the moves since a game last made progress, for a draw that ends one which goes nowhere.
local progress = {}

part { vars = { quiet_since = 0 } } -- how many turns were over when the count began

---Begins the count again, after the present move.
---@param game Game
function progress.note(game)
  local vars, now = game.vars, game.turns + 1
  -- The count is no secret, even if the move is.
  if game.has_fog and vars.quiet_since ~= now then game:announce("the count of quiet moves begins again") end
  vars.quiet_since = now
end

---@param game Game
---@return integer
function progress.quiet_moves(game)
  return game.turns - game.vars.quiet_since
end

---Declares the ending `quiet`, a draw when the count reaches the option of that name.
---@param usual integer # The option's default.
---@param lack string # What such moves lack, as in "without a jump".
function progress.draw_after(usual, lack)
  ending {
    name = "quiet",
    help = ("It is a draw after `quiet` moves in a row %s."):format(lack),
    options = { quiet = option(usual, { min = 1, help = ("How many moves %s make a draw."):format(lack) }) },
    standstill = function(game)
      local quiet = progress.quiet_moves(game)
      if quiet >= game.options.quiet then game:tie(quiet .. " moves " .. lack) end
    end,
  }
end

return progress
