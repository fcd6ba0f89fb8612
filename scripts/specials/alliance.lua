special {
  name = "alliance",
  price = 5,
  picture = "specials/alliance.svg",
  help = "Offers a rival a shared win. If it accepts, you are one team from then on.",
  harmless_to = { "dead-board" },
  vars = { alliance_suitor = public() },
  args = { arg.seat("rival"):rival() },
  check = function(game, rival)
    for _, other in ipairs(game.mover:rivals()) do
      if rival:opposes(other) then return end
    end
    return "there would be nobody left to beat"
  end,
  apply = function(game, rival)
    game.vars.alliance_suitor = game.mover
    game:say("%s offers %s a shared win", game.mover, rival)
    game:ask(rival, "alliance")
  end,
}

phase { name = "alliance", help = "`accept` or `decline` a shared win." }
move { name = "decline", phase = "alliance", help = "Stays a rival." }

move {
  name = "accept",
  phase = "alliance",
  help = "Joins the team of the seat that has asked.",
  apply = function(game) game:ally(game.vars.alliance_suitor, game.mover) end,
}
