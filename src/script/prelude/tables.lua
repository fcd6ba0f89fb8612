-- The library `table`. It is written in Lua, so that the guard sees every step.
local _, tools = ...
local fail, expect_table, select = tools.fail, tools.expect_table, select

local library = { pack = table.pack, unpack = table.unpack }

function library.insert(list, ...)
  expect_table(list, "table.insert")
  local count, last, at, value = select("#", ...), #list + 1, ...
  if count == 1 then
    list[last] = at
    return
  end
  if count ~= 2 then fail("`table.insert` takes a list, perhaps a position, and one value") end
  at = tools.integer(at, "table.insert")
  if at < 1 or at > last then fail("`table.insert` got the position %s, which is out of bounds", at) end
  for index = last, at + 1, -1 do list[index] = list[index - 1] end
  list[at] = value
end

function library.remove(list, at)
  expect_table(list, "table.remove")
  local last = #list
  at = tools.integer(at, "table.remove", last)
  if at ~= last and (at < 1 or at > last + 1) then
    fail("`table.remove` got the position %s, which is out of bounds", at)
  end
  local value = list[at]
  for index = at, last - 1 do list[index] = list[index + 1] end
  if at <= last then list[last] = nil end
  return value
end

local function move(source, first, last, to, target)
  if to > first and to <= last and rawequal(source, target) then
    for offset = last - first, 0, -1 do target[to + offset] = source[first + offset] end
  else
    for offset = 0, last - first do target[to + offset] = source[first + offset] end
  end
  return target
end

function library.move(source, first, last, to, target)
  local name, integer = "table.move", tools.integer
  return move(source, integer(first, name), integer(last, name), integer(to, name), target or source)
end

function library.concat(list, separator, first, last)
  expect_table(list, "table.concat")
  local parts = {}
  for index = tools.integer(first, "table.concat", 1), tools.integer(last, "table.concat", #list) do
    local item = list[index]
    if item == nil then fail("`table.concat` found nothing at index %s", index) end
    parts[#parts + 1] = type(item) == "userdata" and "" .. item or item
  end
  return table.concat(parts, separator)
end

local function ascending(a, b) return a < b end

-- A merge sort, which leaves ties in their order.
function library.sort(list, before)
  expect_table(list, "table.sort")
  before = before or ascending
  local count, width = #list, 1
  local from, to = move(list, 1, count, 1, {}), {}
  while width < count do
    for start = 1, count, 2 * width do
      local middle, stop = start + width, math.min(start + 2 * width, count + 1)
      local left, right = start, middle
      for index = start, stop - 1 do
        if right < stop and (left >= middle or before(from[right], from[left])) then
          to[index], right = from[right], right + 1
        else
          to[index], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  move(from, 1, count, 1, list)
end

tools.add_library("table", library)
