move {
  name = "pass",
  help = "Passes, when nothing can be drawn or destroyed.",
  idle = true,
  check = function(game)
    if game:can_move(game.mover, "circle", "destroy") then return "a circle can be drawn, or a piece destroyed" end
  end,
}

local function note_pass(game)
  if game.phase ~= "play" then return end -- an answer may be called `pass` too
  local passed = game.vars.seats_that_passed
  passed[game.mover] = true
  for _, seat in ipairs(game.seats) do
    if seat.playing and not passed[seat] then return end
  end
  game:tie("every seat passed")
end

ending {
  name = "passes",
  help = "It is a draw when all seats pass in a row.",
  vars = { seats_that_passed = {} },
  after = {
    pass = note_pass,
    any = function(game)
      if not next(game.vars.seats_that_passed) then return end
      local move = game.move
      local is_unnoticed = move.free and move.secret
      if move.name ~= "pass" and not is_unnoticed then game.vars.seats_that_passed = {} end
    end,
  },
}
