-- A game that exists to use every declaration. Frozen: see tests/suite/compatibility.rs.
local probes = require "probes"

define {
  name = "frozen",
  help = "Uses the whole interface.",
  rules = "None to speak of.",
  seats = function(options)
    return { { name = "sun", title = "Sun", color = "#c81414", forward = "n", team = options.team }, "moon" }
  end,
  board = {
    map = [[
      .....#
      ......
      ..~.m.
      ......
      ......
      ......
    ]],
    legend = { m = "mud" },
    first_row = 1,
    gravity = false,
    regions = { middle = "a3-f4", sun = { home = "a1-f1", goal = "a6" }, moon = { home = "a6-e6", goal = "f1" } },
    walls = { "a2-a3" },
    links = { "a1-f5" },
  },
  options = {
    team = "day",
    line = option(5, { min = 1, max = 9, help = "How many win." }),
    mood = option("calm", { choices = { "calm", "wild" } }),
  },
  vars = { heard = public {}, answer = secret(42) },
  seat_vars = { purse = private(3) },
  piece_vars = { age = public(0) },
  goals = { line = "line", line_of = "pawn", region = "goal", survival = true, draw_when_full = true },
  simulations = 20,

  setup = function(game)
    game:put("b1", "sun", "pawn")
    game:put(game:cell(3, 1), game:seat("sun"), "tower", { facing = "ne" })
    game:put("b6", "moon", "pawn")
    game:put("c6", "moon", "ghost")
    game:put("e6", "moon", "wraith")
  end,
  ending = function(game) if game.round > 50 then game:tie("too long") end end,
  standstill = function(game)
    if not game:all_can_move() and not game:can_move(game.mover) then game:eliminate(game.mover, "stuck") end
  end,
  status = function(game) return "mood: " .. game.options.mood end,
  describe = function(_, cell) return { cell:inside("middle") and "in the middle" or "outside" } end,
  evaluate = function(game, seat) return game:count(seat) / 10 end,
  promising = function(game) return game:moves("go") end,
  imagine = function(game) game.vars.answer = game:roll(99) end,
}

terrain { name = "mud", symbol = "▪", letter = "m", color = "brown", help = "Sticky.", blocks = false }
mark { name = "coin", symbol = "$", visible = "owner" }
pile { name = "hand", each_seat = true, visible = "owner", start = { "ace", "two" }, holds = { "joker" } }
pile { name = "bank", owner = "moon", visible = "none", counted = false, start = "army" }

piece {
  name = "pawn",
  title = "Footman",
  symbol = "P",
  rank = 1,
  count = 2,
  tags = { "walker" },
  traits = { pay = 2 },
  moves = { step("forward", "sideways"), step("forward-diagonal", { 0, 2 }):only_capturing() },
}
piece {
  name = "tower",
  values = { facing = "n" },
  shows = "facing",
  moves = { slide("orthogonal"):range(1, 3):over("terrain"):capturing() },
  attacks = { leap(1, 2) },
  protects = { step("facing") },
}
piece { name = "ghost", hidden = true, moves = { step("any") } }
piece { name = "wraith", like = "ghost" }
piece { name = "wraith", amends = true, rank = 9 }

phase {
  name = "greeting",
  help = "Say hello.",
  opening = { "sun" },
  first = false,
  finish = function(game) game:hand_to(game:seat("sun")) end,
  bot = function() return { { "hello" } } end,
}
phase { name = "reply" }

check { name = "dry", help = "No mud.", refuse = function(_, _, to) return to.terrain == "mud" and "too muddy" end }
check { name = "restless", most_crossings = 2 }
verb { name = "cheer", help = "Cheers.", apply = function(_, times) return ("hip "):rep(times) end }

move { name = "hello", phase = "greeting", aliases = { "hi" }, title = "Greet" }
move { name = "nod", phase = { "reply" }, apply = function(game) game:tell(game.mover, "%s nods", game.mover) end }
move { name = "rest", idle = true, listed = false }

move {
  name = "go",
  main = true,
  args = { arg.cell("from"):mine():mobile(), arg.cell("to"):reached_from("from"):unprotected() },
  check = { "dry", "restless" },
  apply = function(game, from, to)
    if to.piece then game:destroy(to) end
    from.piece:move(to)
  end,
}

move {
  name = "play",
  free = true,
  secret = true,
  repeats = true,
  args = { arg.item("card", "hand") },
  precheck = function(game) return game.mover:pile("hand").empty and "no cards" end,
  apply = function(game, card) game.mover:pile("hand"):take(card) end,
}

move {
  name = "wave",
  free = true,
  args = {
    arg.seat("at"):rival(),
    arg.number("times", 1, 3):default(function() return 2 end),
    arg.direction("way"):optional(),
  },
  apply = function(game, at, times, way)
    game:say("%s%s %s", game:cheer(times), game.move.seat, way or "nowhere")
    game:ask(at, "reply")
    game:end_turn()
  end,
}

move {
  name = "pair",
  args = {
    arg.cell("one"):occupied():kind("walker", "tower"):inside("home"),
    arg.cell("other"):beside("one"):within(1, "one"):terrain("land"):paired_with("one"),
    arg.choice("how", { "gently", "hard" }):among(function() return { "gently" } end):secret(),
  },
  apply = function(_, one, other) if other.piece then one.piece:swap(other.piece) end end,
}

move { name = "flank", args = { arg.cell("cell"):empty():flanking() } }
move { name = "glare", args = { arg.cell("cell"):enemy(), arg.column("column") } }
move { name = "probe", free = true, apply = probes }

shortcut {
  name = "march",
  phase = "play",
  words = { "now" },
  arg = arg.file("orders"),
  expand = function(game, given)
    if given ~= "now" then return nil, "no orders in " .. given.name, 1 end
    return { { "go", game:cell("b1"), game:cell("b2") } }
  end,
}
