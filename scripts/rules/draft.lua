local shop = require "lib.shop"

local function fill_pool(game)
  local pool, seats = game:pile("draft"), game.seats
  for _, name in ipairs(shop.names(game)) do
    for _ = 1, math.min(2, shop.find(game, name).limit or 2) do pool:add(name) end
  end
  for pick = 1, math.min(pool:count(), game.options.draft_picks * #seats) do
    game:ask(seats[(pick - 1) % #seats + 1], "draft")
  end
end

local function pick_dearest(game) return { { "pick", game:pile("draft"):items()[1] } } end

rule {
  name = "draft",
  help = "In place of the shop, seats pick special moves in turn from an open pool, which has two of each.",
  harmless_to = { "dead-board" },
  options = { draft_picks = option(2, { min = 0, max = 50, help = "How many special moves each seat picks." }) },
  on = { start = fill_pool },
}

shop.close()
pile { name = "draft" }
phase { name = "draft", help = "`pick` a special move.", bot = pick_dearest }

move {
  name = "pick",
  phase = "draft",
  help = "Takes a special move from the pool.",
  args = { arg.item("special", "draft") },
  apply = function(game, name) game.mover:grant(game:pile("draft"):take(name)) end,
}
