-- The question that every other seat is asked when a move can be answered by a special move.
phase { name = "answer" }

move { name = "pass", phase = "answer", aliases = { "allow" }, help = "Lets the announced move happen." }

part {
  answer_phase = "answer",
  status = function(game)
    local pending = game.pending
    if not pending then return end
    local words = pending.args
    if pending.path then words[#words] = table.concat(pending.path, " ") end
    table.insert(words, 1, pending.name)
    return ("%s announces %s: answer, or `pass`"):format(pending.seat, table.concat(words, " "))
  end,
}
