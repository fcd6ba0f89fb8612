local WAYS = {
  kind = function(game, piece) game:say("it is a %s", piece.kind) end,
  title = function(game, piece) game:say("it is a %s", piece.title) end,
  looked_up = function(game, piece) game:say("it is a %s", game:kind(piece.kind).title) end,
  joined = function(game, piece) game:say("it is a " .. piece.kind) end,
  rank = function(game, piece) game:say("its rank is %d", piece.rank) end,
  piece = function(game, piece) game:say("it is %s", piece) end,
  announced = function(game, piece) game:announce("it is a %s", piece.kind) end,
  revealed = function(game, piece)
    game:say("it is a %s", piece.kind)
    piece:reveal()
  end,
}

move {
  name = "blurt",
  free = true,
  args = {
    arg.cell("target"):enemy(),
    arg.choice("way", { "kind", "title", "looked_up", "joined", "rank", "piece", "announced", "revealed" }),
  },
  apply = function(game, target, way) WAYS[way](game, target.piece) end,
}
