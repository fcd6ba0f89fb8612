-- Where homes lie all round the board, a seat's back row is its home cells on the board's edge.
part {
  wrap = {
    is_back_row = function(_, _, cell, seat) return cell:inside("home", seat) and #cell:area(1) < 9 end,
  },
}
