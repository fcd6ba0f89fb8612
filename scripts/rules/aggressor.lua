rule {
  name = "aggressor",
  help = "Between equal ranks the attacker wins.",
  needs = { verbs = { "break_tie" }, reason = "it has no ranked fights" },
  wrap = { break_tie = function() return "defender" end },
}
