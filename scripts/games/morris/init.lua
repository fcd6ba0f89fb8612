local board = require "board"
local progress = require "lib.progress"
local repetition = require "lib.repetition"

-- A seat with this many men may fly, and with fewer it loses.
local FEWEST_MEN = 3

define {
  name = "morris",
  help = "Line up three men to take one of your rival's.",
  rules = [[You win when your rival has only two men left, or cannot move. In your turn you put one of your nine men on
    an empty point. Once they are all placed, you move one along a line to the next point instead. With only three men
    left you may fly to any empty point.

    Three of your men along one line make a mill. When your move closes a mill, you take a rival's man off the board. A
    man that stands in a mill is safe, as long as your rival has one that does not.]],
  seats = { "white", "black" },
  board = { points = board.points, links = board.links, color = "#d9b877", line_color = "#4a3218" },
  options = { flying = option(true, { help = "Whether a seat with three men may move to any empty point." }) },
}

piece {
  name = "man", symbol = "●", letter = "O", count = 9, picture = "discs/man.svg",
  help = "Three in a line make a mill.",
}

pile { name = "reserve", each_seat = true, start = "army" }

local function men_left(game, seat) return game:count(seat) + seat:pile("reserve"):count() end

local function is_in_mill(game, point)
  local seat = point.owner
  for _, mill in ipairs(board.mills_through[point.name] or {}) do
    local first, second, third = game:cell(mill[1]), game:cell(mill[2]), game:cell(mill[3])
    if first.owner == seat and second.owner == seat and third.owner == seat then return true end
  end
  return false
end

local function take_if_mill(game, point)
  if is_in_mill(game, point) and game:count(game.mover.next) > 0 then game:ask(game.mover, "mill") end
end

move {
  name = "place",
  help = "Puts a man from your reserve on an empty point.",
  main = true,
  args = { arg.cell("point"):empty() },
  precheck = function(game) return game.mover:pile("reserve").empty and "all your men are placed" end,
  apply = function(game, point)
    game:put(point, game.mover, game.mover:pile("reserve"):take())
    progress.note(game)
    repetition.forget(game)
    take_if_mill(game, point)
  end,
}

local function can_fly(game) return game.options.flying and men_left(game, game.mover) == FEWEST_MEN end

local function destinations(game, from) return can_fly(game) and game:cells() or from:beside() end

move {
  name = "move",
  help = "Moves a man along a line to the next point, or flies with one of your last three.",
  main = true,
  args = { arg.cell("from"):mine(), arg.cell("to"):empty():among(destinations) },
  precheck = function(game) return not game.mover:pile("reserve").empty and "place all your men first" end,
  apply = function(game, from, to)
    from.piece:move(to)
    take_if_mill(game, to)
  end,
}

phase { name = "mill", help = "You have closed a mill. Take one of your rival's men." }

local function has_man_outside_mills(game, seat)
  for _, man in ipairs(game:pieces(seat)) do
    if not is_in_mill(game, man.cell) then return true end
  end
  return false
end

move {
  name = "take",
  phase = "mill",
  help = "Takes a rival's man off the board.",
  main = true,
  args = { arg.cell("point"):enemy() },
  check = function(game, point)
    if is_in_mill(game, point) and has_man_outside_mills(game, point.owner) then
      return "the man on %s stands in a mill, and another does not", point
    end
  end,
  apply = function(game, point)
    game:destroy(point)
    progress.note(game)
  end,
}

ending {
  name = "two-men",
  help = "A seat with fewer than three men loses.",
  ending = function(game)
    for _, seat in ipairs(game.seats) do
      if men_left(game, seat) < FEWEST_MEN then game:eliminate(seat, seat.title .. " has fewer than three men") end
    end
  end,
}

require "lib.cannot-move"
progress.draw_after(100, "in which no man is placed or taken")

---For bots: men count most, and then the room that they have to move in.
local function evaluate(game, seat)
  local room = 0
  for _, man in ipairs(game:pieces(seat)) do
    for _, point in ipairs(man.cell:beside()) do room = room + (point.empty and 1 or 0) end
  end
  return 0.5 * men_left(game, seat) + 0.03 * room
end

part { evaluate = evaluate }
