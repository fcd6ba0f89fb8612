-- Notes each stage of a move in a variable, and says it.
local function note(stage)
  return function(game)
    game.vars.stages = game.vars.stages .. " " .. stage
    game:say(stage)
  end
end

phase { name = "asked" }
move { name = "answer", phase = "asked" }

special {
  name = "shove",
  vars = { stages = "" },
  apply = function(game)
    note("apply")(game)
    game:destroy(game:cell("a1"))
    game:put("b5", game.mover, "disc")
    game:ask(game.mover.next, "asked")
  end,
  after = { shove = note("after") },
  ending = note("ending"),
  on = { enter = note("enter"), leave = note("leave"), turn_end = note("turn_end") },
}
