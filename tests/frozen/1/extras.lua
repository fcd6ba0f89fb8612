-- Special moves and a house rule that use every hook.
local function hear(word)
  return function(game) game.vars.heard[word] = true end
end

special {
  name = "zap",
  title = "Big Zap",
  price = 2,
  limit = 2,
  help = "Destroys a piece.",
  args = { arg.cell("target"):enemy() },
  check = function(_, target) if target.row == 1 then return "too near" end end,
  apply = function(game, target) game:destroy(target) end,
}

special { name = "parry", answers = { "zap" }, apply = function(game) game:cancel() end }

special {
  name = "muddle",
  apply = function(game)
    game:reverse()
    game:skip(game.mover.next)
    game:again(1)
  end,
}

special { name = "triumph", apply = function(game) game:win(game.mover, "triumph") end }

rule {
  name = "extras",
  help = "Listens to everything.",
  needs = {
    games = { "frozen" },
    not_games = { "othello" },
    with = { "zap" },
    without = { "fog" },
    verbs = { "cheer" },
    checks = { "dry" },
    piles = { "hand" },
    pieces = { "pawn" },
    reason = "it is made for one game",
  },
  options = { mood = "wild" },
  replaces = true,
  if_present = true,
  waive = { "restless", "absent" },
  forbid = { glare = function() return "it is rude" end, absent = print },
  after = { any = hear("any"), go = hear("go") },
  wrap = { cheer = function(_, inner, times) return inner(times) .. "hooray " end },
  on = {
    start = hear("start"),
    turn_start = hear("turn_start"),
    turn_end = hear("turn_end"),
    round_end = hear("round_end"),
    enter = hear("enter"),
    leave = hear("leave"),
    destroyed = hear("destroyed"),
    finish = hear("finish"),
  },
}

part { sight = function(game) return game:cells() end }
