-- For bots: set each piece up in its element, and guard the headquarters.
local army = require "lib.army"
local fight = require "fight"
local odds = require "lib.odds"

local function objective(seat, terrain)
  for _, cell in ipairs(seat:cells("objectives")) do
    if cell.terrain == terrain then return cell end
  end
end

local function steps_between(a, b)
  return math.abs(a.column - b.column) + math.abs(a.row - b.row)
end

---In the setup, ships go to sea and land forces ashore. Heavy guns and the best infantry guard the headquarters.
local function merit(game, kind, cell)
  local piece, home = odds.new(game):stand_in(kind.name, cell), objective(game.mover, "headquarters")
  if fight.is_out_of_element(piece) then return -10 end
  if piece:is("ship", "flying-boat") then return cell.terrain == "sea" and 1 or 0 end
  local is_guard = home and piece:is("heavy-gun", "corps", "army")
  return is_guard and -steps_between(cell, home) / 2 or 0
end

phase { name = "setup", amends = true, bot = army.placing(merit, "ship", "land-piece") }
