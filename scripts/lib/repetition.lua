-- The ending `repetition`: a draw when a seat is to move in the same situation for the third time.
local repetition = {}

---@class Game
---@field situation fun(game: Game): integer|string|nil

verb {
  name = "situation",
  help = "() gives a number or a string that is the same whenever the position is; nil for one that is not counted.",
  apply = function(game) return game.position end,
}

---@param game Game
local function count(game)
  local situation = game:situation()
  if not situation then return end
  local times_met = game.mover.vars.times_met
  local times = (times_met[situation] or 0) + 1
  times_met[situation] = times
  if times >= 3 then game:tie("the same position for the third time") end
end

---A position that is set up by hand has been there once.
---@param game Game
local function count_once(game)
  local situation = game.phase == "play" and game:situation()
  if not situation then return end
  local times_met = game.mover.vars.times_met
  times_met[situation] = times_met[situation] or 1
end

ending {
  name = "repetition",
  help = "The same position for the third time is a draw.",
  seat_vars = { times_met = {} },
  standstill = count,
  on = { edit = count_once },
}

---For a change that the board does not show, and after which no earlier situation can come again.
---@param game Game
function repetition.forget(game)
  for _, seat in ipairs(game.seats) do seat.vars.times_met = {} end
end

return repetition
