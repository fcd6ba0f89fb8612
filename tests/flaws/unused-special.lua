-- For sound-plots: a special move that only spends a turn.
special { name = "wave", price = 5, apply = function() end }
