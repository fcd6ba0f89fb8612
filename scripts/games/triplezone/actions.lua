-- A turn: moves, attacks and `end`.
local jail = require "jail"
local ranges = require "ranges"

---@alias Action { name: "move"|"attack", piece: Piece, to: Cell, kind: string, damage: integer? }

---@class Game
---@field attack_allowance fun(game: Game, seat: Seat): integer
---@field declare fun(game: Game, action: Action)
---@field fight fun(game: Game, attacker: Piece, defender: Piece, damage: integer)

local actions = {}

local MOVES, ATTACKS = 3, 3

verb {
  name = "attack_allowance",
  help = "(seat) gives how many attacks it has in a turn.",
  apply = function() return ATTACKS end,
}

verb {
  name = "fight",
  help = "(attacker, defender, damage) wounds the defender, and jails it when it has no hp left.",
  apply = function(game, attacker, defender, damage)
    local cell = defender.cell
    defender.hp = math.max((defender.hp or 1) - damage, 0)
    if defender.hp > 0 then return game:say("%s hits %s at %s for %d", attacker, defender, cell, damage) end
    defender:reveal()
    game:say("%s hits %s at %s for %d, and jails it", attacker, defender, cell, damage)
    game:destroy(cell)
  end,
}

---Carries an action out, and says whether it breaks the jail.
---@param game Game
---@param action Action
---@return boolean
function actions.perform(game, action)
  local piece, to = action.piece, action.to
  if not piece.cell then return false end
  if action.name == "attack" then
    if to.piece then game:fight(piece, to.piece, action.damage) end
    return false
  end
  local border = piece.owner.far_row
  local is_break = to.row == border and piece.cell.row ~= border
  piece:move(to)
  return is_break
end

verb {
  name = "declare",
  help = "(action) follows a move or an attack, which is { name, piece, to, kind, damage }, and carries it out.",
  apply = function(game, action)
    if actions.perform(game, action) then jail.open(game, action.piece.owner) end
  end,
}

actions.move_args = { arg.cell("from"):mine(), arg.cell("to"):empty():within(6, "from") }
actions.attack_args = { arg.cell("from"):mine(), arg.cell("to"):enemy():within(10, "from") }

check {
  name = "path",
  help = "A move needs a path within its range, to a cell that the piece may stand on.",
  refuse = ranges.refuse_move,
}

check {
  name = "line-of-fire",
  help = "Along a row, column or diagonal, any piece in between blocks an attack.",
  refuse = function(_, from, to)
    for _, cell in ipairs(from:between(to) or {}) do
      if cell.piece then return "%s at %s is in the way", cell.piece, cell end
    end
  end,
}

move {
  name = "move",
  help = "Moves a piece; up to three in a turn.",
  main = true,
  free = true,
  args = actions.move_args,
  precheck = function(game)
    if game.vars.attacks_made > 0 then return "no move follows an attack" end
    if game.vars.moves_made >= MOVES then return "all three moves are made" end
  end,
  check = {
    "path",
    function(game, from) return game.vars.has_moved[from.piece] and "that piece cannot move again in this turn" end,
  },
  apply = function(game, from, to, kind)
    local vars, piece = game.vars, from.piece
    vars.moves_made, vars.has_moved[piece] = vars.moves_made + 1, true
    game:declare { name = "move", piece = piece, to = to, kind = kind or ranges.role(piece) }
  end,
}

move {
  name = "attack",
  help = "Attacks an enemy in range; up to three in a turn.",
  free = true,
  args = { arg.cell("from"):mine(), arg.cell("to"):enemy():within(ranges.ATTACKS, "from") },
  precheck = function(game)
    if game.vars.attacks_made >= game:attack_allowance(game.mover) then return "all the turn's attacks are made" end
  end,
  check = {
    function(game, from, to, kind)
      kind = kind or ranges.role(from.piece)
      if not kind then return "%s never attacks", from.piece end
      if not ranges.damage(game, from, to, kind) then return "%s is out of a %s's range", to, kind end
      if game.vars.has_attacked[from.piece] then return "that piece cannot attack again in this turn" end
    end,
    "line-of-fire",
  },
  apply = function(game, from, to, kind)
    local vars, piece = game.vars, from.piece
    kind = kind or ranges.role(piece)
    vars.attacks_made, vars.has_attacked[piece] = vars.attacks_made + 1, true
    game:declare { name = "attack", piece = piece, to = to, kind = kind, damage = ranges.damage(game, from, to, kind) }
  end,
}

move { name = "end", help = "Ends the turn." }

part {
  vars = { moves_made = 0, attacks_made = 0, has_moved = {}, has_attacked = {} },
  on = {
    turn_start = function(game)
      local vars = game.vars
      vars.moves_made, vars.attacks_made, vars.has_moved, vars.has_attacked = 0, 0, {}, {}
    end,
  },
  status = function(game)
    if game.phase ~= "play" then return end
    local vars = game.vars
    local moves = vars.attacks_made > 0 and 0 or MOVES - vars.moves_made
    local attacks = math.max(game:attack_allowance(game.mover) - vars.attacks_made, 0)
    return ("moves left: %d; attacks left: %d; then `end`"):format(moves, attacks)
  end,
}

return actions
