-- Fights between ranked pieces. Each step is a verb, so that a game or a house rule changes only the one it needs to.
require "lib.fallen"

---@alias Fallen "attacker"|"defender"|"both"|"neither"

---@class Game
---@field strength fun(game: Game, piece: Piece): number
---@field break_tie fun(game: Game, attacker: Piece): Fallen
---@field judge fun(game: Game, attacker: Piece, defender: Piece): Fallen, string?
---@field unmask fun(game: Game, piece: Piece)
---@field unmasks_survivor fun(game: Game, attacker: Piece): boolean
---@field detonate fun(game: Game, cell: Cell)
---@field fight fun(game: Game, attacker: Piece, defender: Piece)
---@field attack fun(game: Game, attacker: Piece, defender: Piece)
---@field travel fun(game: Game, piece: Piece, to: Cell): boolean?

local fights = {}

verb {
  name = "strength",
  help = "(piece) gives the rank that it fights with.",
  apply = function(_, piece) return piece.rank or 0 end,
}

verb {
  name = "break_tie",
  help = "(attacker) says who falls between equal ranks: attacker, defender, both or neither.",
  apply = function() return "both" end,
}

verb {
  name = "judge",
  help = "(attacker, defender) says who falls: attacker, defender, both or neither. A second result may say why.",
  apply = function(game, attacker, defender)
    local lead = game:strength(attacker) - game:strength(defender)
    if lead == 0 then return game:break_tie(attacker) end
    return lead > 0 and "defender" or "attacker"
  end,
}

verb {
  name = "unmask",
  help = "(piece) shows a piece that has fought.",
  apply = function(_, piece) piece:reveal() end,
}

verb {
  name = "unmasks_survivor",
  help = "(attacker) says whether a defender that survives this attacker is shown.",
  apply = function() return true end,
}

verb {
  name = "detonate",
  help = "(cell) follows when the bomb there has felled a piece.",
  apply = function() end,
}

local OUTCOMES = {
  attacker = "the attacker falls",
  defender = "the defender falls",
  both = "both fall",
  neither = "neither falls",
}

---Fells a piece, unless a house rule has got there first.
---@param game Game
---@param piece Piece
function fights.fell(game, piece)
  local cell = piece.cell
  if cell then game:destroy(cell) end
end

verb {
  name = "fight",
  help = "(attacker, defender) shows both pieces, and fells the loser.",
  apply = function(game, attacker, defender)
    local fallen, reason = game:judge(attacker, defender)
    local defender_falls = fallen == "defender" or fallen == "both"
    game:unmask(attacker)
    if defender_falls or game:unmasks_survivor(attacker) then game:unmask(defender) end
    -- The reason would give away a piece that stays hidden.
    local is_explained = type(reason) == "string" and attacker:known_to() and defender:known_to()
    local outcome = is_explained and OUTCOMES[fallen] .. ", because " .. reason or OUTCOMES[fallen]
    game:say("%s attacks %s at %s: %s", attacker, defender, defender.cell, outcome)
    if defender_falls then fights.fell(game, defender) end
    if fallen == "attacker" or fallen == "both" then fights.fell(game, attacker) end
    if fallen == "attacker" and defender.cell and defender:is("bomb") then game:detonate(defender.cell) end
  end,
}

verb {
  name = "attack",
  help = "(attacker, defender) fights, and a winning attacker takes the cell.",
  apply = function(game, attacker, defender) fights.assault(game, attacker, defender) end,
}

---@param game Game
---@param attacker Piece
---@param defender Piece
function fights.assault(game, attacker, defender)
  local target = defender.cell
  game:fight(attacker, defender)
  if attacker.cell and target.empty then attacker:move(target) end
end

verb {
  name = "travel",
  help = "(piece, to) moves a piece, or attacks with it. It gives true if the move may go on to something more.",
  apply = function(game, piece, to)
    local defender = to.piece
    if defender then return game:attack(piece, defender) end
    piece:move(to)
    return true
  end,
}

return fights
