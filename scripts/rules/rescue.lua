rule {
  name = "rescue",
  help = "A piece that reaches the enemy's back row may bring a fallen piece back.",
  rules = "A piece rescues once, and a scout never.",
  needs = { verbs = { "is_back_row" }, reason = "it is for the Stratego family" },
  options = { rescues = option(2, { min = 0, help = "How many rescues a seat may make." }) },
  seat_vars = { rescues_made = 0, rescuer = public() },
  piece_vars = { has_rescued = public() },
  on = {
    -- A scout is asked too, so that the question gives nothing away.
    enter = function(game, piece, cell)
      local seat = piece.owner
      if not piece.has_moved or piece.has_rescued then return end
      if seat.vars.rescuer or seat.vars.rescues_made >= game.options.rescues then return end
      for _, rival in ipairs(seat:rivals()) do
        if game:is_back_row(cell, rival) then seat.vars.rescuer = piece end
      end
      if seat.vars.rescuer then game:ask(seat, "rescue") end
    end,
    turn_start = function(game)
      for _, seat in ipairs(game.seats) do seat.vars.rescuer = nil end
    end,
  },
}

phase { name = "rescue", help = "`rescue KIND CELL`, or `pass`." }
move { name = "pass", phase = "rescue", help = "Rescues nobody." }

move {
  name = "rescue",
  phase = "rescue",
  help = "Puts a fallen piece that can move on an empty home cell.",
  args = { arg.item("kind", "lost"):secret(), arg.cell("cell"):inside("home"):empty() },
  check = function(game, kind)
    if game.mover.vars.rescuer:is("scout") then return "a scout cannot rescue" end
    if kind == "flag" or not game:kind(kind).mobile then return "only a piece that can move is rescued, and no flag" end
  end,
  apply = function(game, kind, cell)
    local seat, lost = game.mover, game.mover:pile("lost")
    seat.vars.rescuer:rule_out("scout")
    seat.vars.rescuer.has_rescued, seat.vars.rescues_made = true, seat.vars.rescues_made + 1
    local piece = game:put(cell, seat, lost:take(kind))
    if lost.open then piece:reveal() end
    game:say("%s is rescued, to %s", piece, cell)
  end,
}
