special { name = "thrice", uses = 3, limit = 2, free = true }
special { name = "rested", cooldown = 1, free = true }
special { name = "parry", uses = 2, cooldown = 1, answers = { "place" } }
