-- Headquarters and lakes: taking the enemy's wins, and nobody may sit on one.

local STEPS = { move = true, attack = true }

ending { name = "headquarters", help = "Infantry that reaches the enemy headquarters wins." }
ending { name = "lake", help = "A ship that comes by the river to the enemy lake wins." }

local function conquest(game, piece, cell)
  if not cell:inside("objectives", piece.owner.next) then return nil end
  if cell.terrain == "headquarters" and piece:is("infantry") then
    return game:ends_by("headquarters") and "the headquarters is taken"
  end
  if cell.terrain == "lake" and piece:is("ship") and not piece.ashore then
    return game:ends_by("lake") and "the lake is taken"
  end
end

part {
  -- Kept for every kind alike, and by its owner alone, so that it cannot show which pieces are ships.
  piece_vars = { ashore = private() },
  vars = { objective_entered = {} },

  wrap = {
    travel = function(game, inner, piece, to)
      local ground = piece.cell.terrain
      if ground ~= "river" and ground ~= "lake" then piece.ashore = ground ~= "sea" or nil end
      -- The win comes first, so no attack follows it.
      return inner(piece, to) and not conquest(game, piece, to)
    end,
  },

  on = {
    enter = function(game, piece, cell)
      -- What a special move sets down, as a teleport does, has not come by way of the river.
      if game.phase == "play" and not (game.move and STEPS[game.move.name]) then piece.ashore = true end
      if cell.terrain ~= "headquarters" and cell.terrain ~= "lake" then return end
      game.vars.objective_entered[cell] = game.turn
      local reason = conquest(game, piece, cell)
      if reason then game:win(piece.owner, reason) end
    end,

    turn_end = function(game)
      for _, seat in ipairs(game.seats) do
        for _, cell in ipairs(seat:cells("objectives")) do
          if cell.owner == game.mover and game.vars.objective_entered[cell] ~= game.turn then
            game:say("%s has stayed too long on %s, and falls", cell.piece, cell)
            game:destroy(cell)
          end
        end
      end
    end,
  },
}
