-- A house rule: it adds to a game without editing it.
-- `houserules api rule` lists the keys, and `rules scripting` in a game lists its checks and verbs.
rule {
  name = "NAME",
  help = "No seat destroys on two of its turns in a row.",

  -- Changed with `--set rest_rounds=2`, or in a variant.
  options = { rest_rounds = 1 },

  -- State goes in variables, never in a local, so that undo, saves and bots see it.
  seat_vars = { rested_in = 0 },

  -- Further checks on a move. Each returns nothing, or the reason to refuse it.
  forbid = {
    destroy = function(game)
      if game.round < game.mover.vars.rested_in then return "the pen must rest before it destroys again" end
    end,
  },

  -- What happens after a move.
  after = {
    destroy = function(game)
      game.mover.vars.rested_in = game.round + game.options.rest_rounds + 1
    end,
  },
}
