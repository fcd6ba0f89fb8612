special {
  name = "rub",
  price = 2,
  args = { arg.cell("cell"):occupied() },
  apply = function(_, cell) cell.piece:remove() end,
}
