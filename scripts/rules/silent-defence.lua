rule {
  name = "silent-defence",
  help = "A defender that survives is not shown, unless the attacker is a scout.",
  needs = { verbs = { "unmasks_survivor" }, reason = "it has no fights between hidden pieces" },
  wrap = {
    unmasks_survivor = function(_, inner, attacker) return attacker:is("scout") and inner(attacker) end,
  },
}
