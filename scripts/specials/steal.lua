special {
  name = "steal",
  price = 2,
  picture = "specials/steal.svg",
  help = "Takes a random special move from a rival. Only the two of you learn what it was.",
  harmless_to = { "dead-board" },
  -- No check can ask whether the rival holds anything, since that is the rival's secret.
  args = { arg.seat("rival"):rival() },
  apply = function(game, rival)
    local thief, held = game.mover, rival:pile("specials"):items()
    -- A roll of the thief's own leaves the public dice as they were, whether or not it is made.
    local loot = held[1] and held[game:roll(#held, thief)]
    if loot then
      rival:spend(loot)
      thief:grant(loot)
    end
    game:say("%s robs %s", thief, rival)
    for _, seat in ipairs { thief, rival } do game:tell(seat, "%s takes %s", thief, loot or "nothing") end
  end,
}
