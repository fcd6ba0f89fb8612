-- The fights that ranks do not settle. Kinds with the tag `defenceless` fall to any attacker.
require "lib.fights"

part {
  wrap = {
    judge = function(_, by_rank, attacker, defender)
      if defender:is("flag", "defenceless") then return "defender" end
      if defender:is("bomb") then return attacker:is("miner") and "defender" or "attacker" end
      if attacker:is("spy") and defender:is("marshal") then return "defender" end
      return by_rank(attacker, defender)
    end,
  },
}
