-- The kinds. How many of each an army has is the variant's to say.
local function soldier(name, rank, keys)
  keys = keys or {}
  keys.name, keys.rank, keys.hidden = name, rank, true
  keys.symbol = keys.symbol or tostring(rank)
  keys.picture = ("army/%s.svg"):format(name)
  keys.moves = keys.moves or { step("orthogonal"):capturing() }
  piece(keys)
end

soldier("marshal", 10)
soldier("general", 9)
soldier("colonel", 8)
soldier("major", 7)
soldier("captain", 6)
soldier("lieutenant", 5)
soldier("sergeant", 4)
soldier("miner", 3, { help = "Clears a bomb." })
soldier("scout", 2, { help = "Goes any distance over empty cells.", moves = { slide("orthogonal"):capturing() } })
soldier("spy", 1, { help = "Beats the marshal, if it attacks.", symbol = "S" })

piece {
  name = "bomb", symbol = "B", hidden = true, picture = "army/bomb.svg",
  help = "Never moves, and fells any attacker but a miner.",
}

piece { name = "flag", symbol = "F", hidden = true, picture = "army/flag.svg", help = "Falls to any attacker." }
