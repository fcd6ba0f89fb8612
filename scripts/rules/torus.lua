rule {
  name = "torus",
  help = "Each edge of the board is joined to the opposite one.",
  rules = "Steps, slides, blasts, lines, protection and sight all go on over the edges.",
  needs = { not_games = { "chess", "hex" }, reason = "its two ends would touch, which decides it at once" },
  harmless_to = { "dead-board" },
  board = { wrap = "both" },
}
