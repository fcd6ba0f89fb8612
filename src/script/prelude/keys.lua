-- `pairs` and `next`, which visit keys in a fixed order. Lua's own order differs from run to run, so the meter, whose
-- count must not, is paused while that order decides how many instructions there are.
local core, tools = ...
local globals, backing, expect_table = tools.globals, tools.backing, tools.expect_table
local next, rawget, type = next, rawget, type

local TYPE_ORDER = { number = 1, string = 2, boolean = 3, userdata = 4, table = 5, ["function"] = 5 }

local function precedes(a, b)
  local rank, other = TYPE_ORDER[type(a)], TYPE_ORDER[type(b)]
  if rank ~= other then return rank < other end
  if rank <= 2 then return a < b end
  if rank == 3 then return b and not a end
  if rank == 4 then return core.precedes(a, b) end
  if not rawequal(a, b) then tools.fail("tables and functions have no order to be visited in as keys") end
  return false
end

local function sorted_keys(real)
  local keys, count, sort = {}, 0, nil
  for key in next, real do
    local own = type(key)
    count, sort = count + 1, (sort == nil or sort == own) and (own ~= "string" or #key < 100) and own
    keys[count] = key
  end
  -- An order that runs no Lua is much quicker. It is taken only for short keys, since the guard cannot stop it.
  if count < 200000 and (sort == "string" or sort == "number") then
    table.sort(keys)
  else
    table.sort(keys, count < 200000 and sort == "userdata" and core.precedes or precedes)
  end
  return keys
end

function globals.pairs(container)
  if type(container) == "userdata" then return core.next, container, nil end
  expect_table(container, "pairs")
  local metatable = getmetatable(container)
  if type(metatable) == "table" and rawget(metatable, "__pairs") then return pairs(container) end
  local real, index = backing[container] or container, 0
  core.pause_meter()
  local keys = sorted_keys(real)
  local count = #keys
  core.resume_meter(3 * count)
  return function()
    while index < count do
      index = index + 1
      local value = rawget(real, keys[index])
      if value ~= nil then return keys[index], value end
    end
  end
end

-- `next` looks at every key of a small table. For a large one it remembers the keys in order, and each one's position.
tools.most_keys_scanned = 100
local walks = setmetatable({}, { __mode = "k" })

local function plan_walk(real)
  local keys, positions = sorted_keys(real), {}
  for position, key in ipairs(keys) do positions[key] = position end
  return { keys = keys, positions = positions }
end

local function first_key(real)
  local walk, least = walks[real], nil
  for key in next, real do
    -- A walk is out of date once the table has a key that it lacks.
    if walk and not walk.positions[key] then walk, walks[real] = nil, nil end
    if least == nil or precedes(key, least) then least = key end
  end
  return least
end

local function key_after(real, after)
  local walk = walks[real]
  if walk and walk.positions[after] then
    for position = walk.positions[after] + 1, #walk.keys do
      if rawget(real, walk.keys[position]) ~= nil then return walk.keys[position] end
    end
    return nil
  end
  local least, keys_left = nil, 0
  for key in next, real do
    if precedes(after, key) then
      keys_left = keys_left + 1
      if least == nil or precedes(key, least) then least = key end
    end
  end
  if keys_left > tools.most_keys_scanned then walks[real] = plan_walk(real) end
  return least
end

function globals.next(container, after)
  if type(container) == "userdata" then return core.next(container, after) end
  expect_table(container, "next")
  local real = backing[container] or container
  local key
  core.pause_meter()
  if after == nil then key = first_key(real) else key = key_after(real, after) end
  core.resume_meter(10)
  if key == nil then return nil end
  return key, rawget(real, key)
end
