-- The shop's purse. It is apart from the shop so that a game can have the option while nothing is for sale.
part {
  options = { credits = option(10, { min = 0, help = "What each seat may spend on special moves." }) },
}
