check {
  name = "keep-a1",
  ensure = function(game) return not game:cell("a1").owner and "a1 must keep its piece" end,
}
