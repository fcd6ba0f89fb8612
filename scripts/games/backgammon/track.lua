-- The board. White goes down from 24 to 1, and black up from 1 to 24. The rules count in pips from the end.
local track = { BAR = 25, OFF = 0, HOME = 6 }

track.points = { bar = { 7, 4.5 }, off = { 14, 4.5 } }
track.line = {}
for number = 1, 24 do
  local from_right = number <= 12 and number or 25 - number
  local x = from_right <= 6 and 14 - from_right or 13 - from_right
  track.points[tostring(number)] = { x, number <= 12 and 0 or 9 }
  track.line[number] = tostring(number)
end

---Turns a point's number into its pips from a seat's end, and the other way about.
local function as_seen_by(seat, number) return seat.forward == "n" and number or 25 - number end

---The point that is so many pips from a seat's end.
function track.point(game, seat, pips)
  if pips == track.BAR then return game:cell("bar") end
  if pips <= track.OFF then return game:cell("off") end
  return game:cell(as_seen_by(seat, pips))
end

---How many pips a point is from a seat's end.
function track.pips(seat, point)
  local name = point.name
  if name == "bar" then return track.BAR end
  if name == "off" then return track.OFF end
  return as_seen_by(seat, tonumber(name))
end

---How many of a seat's checkers stand at each number of pips, and how many other pieces do.
function track.census(game, seat)
  local own, others = {}, {}
  for pips = track.OFF, track.BAR do own[pips], others[pips] = 0, 0 end
  for _, piece in ipairs(game:pieces()) do
    local counts = piece.owner == seat and own or others
    local pips = track.pips(seat, piece.cell)
    counts[pips] = counts[pips] + 1
  end
  return { own = own, others = others }
end

---How many pips a seat's checkers have yet to go.
function track.race(game, seat)
  local total = 0
  for _, checker in ipairs(game:pieces(seat)) do total = total + track.pips(seat, checker.cell) end
  return total
end

return track
