-- Calls every field and method in the starting position, and holds each to what it gave in the first release.
local function same(wanted, ...)
  local found = table.pack(...)
  for index = 1, found.n do
    local value = found[index]
    found[index] = tostring(value) == "table" and "{" .. table.concat(value, ",") .. "}" or tostring(value)
  end
  found = table.concat(found, " ")
  if found ~= wanted then error(("expected %q, found %q"):format(wanted, found), 2) end
end

local function look(game, sun, moon, c2)
  local pawn, tower = table.unpack(game:pieces(sun))
  same("sun {sun,moon} 1 1 play", game.mover, game.seats, game.round, game.turn, game.phase)
  same("6 6 probe {} nil 42", game.columns, game.rows, game.move.name, game.move.args, game.pending, game.vars.answer)
  same("35 12 5 1 false", #game:cells(), #game:cells("middle"), game:count(), game:count(sun, "walker"), game:is_full())
  local kind = game:kind("Footman")
  same("pawn Footman P P 1 true", kind.name, kind.title, kind.symbol, kind.letter, kind.rank, kind.mobile)
  same("2 2 2", kind.traits.pay, kind.counts[sun], #game:kinds("ghost"))
  local special = game:specials()[1]
  same("zap Big Zap 4 2", special.name, special.title, special.price, special.limit)
  same("too muddy true", game:refuses("dry", c2, game:cell("e4")), game:can_move(moon, "go"))
  same("{a1,b1,a2,b2} 1", game:around({ game:cell("a1") }, 1), game:distances({ game:cell("a1") })[game:cell("f5")])
  same("{b1}", game:open_lines(sun, 3, "pawn", 1)[1].taken)

  same("c2 3 2 land nil nil true false", c2.name, c2.column, c2.row, c2.terrain, c2.piece, c2.owner, c2.empty, c2.blocked)
  same("d3 {b2,a2} 9 3", c2:step("ne"), c2:ray("w"), #c2:area(1), c2:distance(game:cell("f3")))
  same("n {c3,c4} {c3,d2,c1,b2}", c2:direction(game:cell("c5")), c2:between(game:cell("c5")), c2:beside())
  same("Sun's tower true", c2:first_piece("s"), c2:has_path(game:cell("c5"), 3, function(cell) return cell.empty end))
  local d2, d3 = game:cell("d2"), game:cell("d3")
  same("{Sun's tower} true {Sun's tower} false", d2:protectors(), d2:protected_by(sun), d3:attackers(), d3:attacked_by(moon))
  same("true true", game:cell("a2"):walled(game:cell("a3")), game:cell("a1"):linked(game:cell("f5")))

  same("pawn sun b1 Footman 1 2", pawn.kind, pawn.owner, pawn.cell, pawn.title, pawn.rank, pawn.traits.pay)
  same("true false true ne 0", pawn.mobile, pawn.has_moved, pawn:is("walker"), tower.facing, tower.age)
  same("{b2,a1} true {d2}", pawn:moves(), tower:attacks(d3), tower:protects())
  same("sun Sun 3 n 6 1", sun.name, sun.title, sun.vars.purse, sun.forward, sun.far_row, sun.back_row)
  same("moon true 0 {moon} true {a6}", sun.next, sun.playing, sun.turns, sun:rivals(), sun:opposes(moon), sun:cells("goal"))
end

local function change(game, sun, moon, c2)
  local c3, hand, ghost = game:cell("c3"), game:pile("sun.hand"), game:cell("c6").piece
  c3:mark("coin", sun)
  c3:reveal_mark("coin")
  same("sun {c3}", c3:marked("coin"), game:marked("coin", sun))
  c3:unmark("coin", sun)
  c2:wall(c3)
  c2:link(game:cell("e5"), sun)
  c2:clear_edge(c3)
  c2.terrain = "mud"
  same("nil false true mud", c3:marked("coin"), c2:walled(c3), c2:linked(game:cell("e5")), c2.terrain)

  local rival = game:put(c2, moon, "pawn")
  same("{c2}", c3:flanked(sun))
  c3:convert_flanked(sun)
  same("sun", rival.owner)
  rival:remove()
  ghost:rule_out("wraith")
  ghost:narrow_to("ghost")
  same("false nil", ghost:known_to(sun), rival.cell)
  ghost:reveal(sun)

  hand:add("joker")
  same("sun.hand false {ace,two,joker} 1 false", hand.name, hand.open, hand:items(), hand:count("ace"), hand:known_to(moon))
  hand:reveal(moon)
  hand:hide()
  hand:shuffle()
  moon:pile("hand"):clear()
  moon:grant("zap")
  same("true", moon:holds("zap"))
  moon:spend("zap")
  game:say("%s %d %s", game:coin(), game:roll(1000), table.concat(hand:items(), " "))
end

return function(game)
  for _, probe in ipairs { look, change } do probe(game, game:seat("sun"), game:seat("moon"), game:cell("c2")) end
end
