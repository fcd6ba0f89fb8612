-- Ultimate Stratego's teams.
require "mover-loses"
require "edge-homes"

local function ally_of(game, seat)
  for _, other in ipairs(game.seats) do
    if other ~= seat and not seat:opposes(other) then return other end
  end
  return seat
end

local function flags_are_together(game, seat)
  local flag, ally = game:pieces(seat, "flag")[1], ally_of(game, seat)
  for _, cell in ipairs(flag and flag.cell:beside() or {}) do
    if cell.owner == ally and cell.piece:is("flag") then return true end
  end
  return false
end

rule {
  name = "alliance",
  help = "A team wins when its two flags stand side by side, or when both enemy flags have fallen.",
  rules = "An ally's pieces are hidden, and block. A team loses when one of its seats is to move and cannot.",

  wrap = {
    lose_flag = function(game, _, seat)
      if ally_of(game, seat).vars.has_lost_flag then game:win(seat:rivals()[1], "both enemy flags have fallen") end
    end,

    test_stuck = function(game, inner)
      local is_won = false
      for _, seat in ipairs(game.seats) do
        if game:ends_by("flags-together") and flags_are_together(game, seat) then
          game:win(seat, "the flags stand together")
          is_won = true
        end
      end
      if not is_won then inner() end
    end,
  },
}

ending { name = "flag", amends = true, help = "A team loses when both of its flags have fallen." }
ending { name = "flags-together", help = "A team wins when its two flags stand side by side." }
