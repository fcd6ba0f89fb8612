rule {
  name = "clean-slate",
  help = "Destroyed cells become empty, and leave no wreck.",
  wrap = {
    destroy = function(_, inner, cell)
      inner(cell)
      if cell.piece and not cell.owner then cell.piece:remove() end
    end,
  },
}
