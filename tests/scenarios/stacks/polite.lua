rule { name = "polite", harmless_to = { "material" }, after = { move = function(game) game:say("thank you") end } }
