mark { name = "portal", symbol = "◎", letter = "@", picture = "marks/portal.svg", help = "It is linked to another." }

special {
  name = "portals",
  price = 3,
  picture = "specials/portals.svg",
  help = "Links the cell of one of your pieces to a distant empty cell. Lines and steps pass between the two.",
  needs = { not_games = { "chess" }, reason = "a check through a portal would go unnoticed" },
  goals = { follow_links = true },
  args = { arg.cell("near"):mine(), arg.cell("far"):empty() },
  check = function(_, near, far)
    if near:marked("portal") or far:marked("portal") then return "a cell can have only one portal" end
    if near:distance(far) == 1 then return "the two cells must not touch" end
  end,
  apply = function(game, near, far)
    game:say("%s opens portals between %s and %s", game.mover, near, far)
    near:mark("portal")
    far:mark("portal")
    near:link(far)
  end,
}
