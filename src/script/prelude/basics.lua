-- The basic functions, and the libraries `math` and `utf8`.
local core, tools = ...
local globals, backing, fail, type = tools.globals, tools.backing, tools.fail, type

for _, name in ipairs { "_VERSION", "assert", "error", "ipairs", "pcall", "rawequal", "select", "tonumber" } do
  globals[name] = _G[name]
end

-- Cells, pieces and variables' tables are tables to a script.
function globals.type(value)
  local sort = type(value)
  return sort == "userdata" and "table" or sort
end

-- Whether this is a variable's table, "table", or a set of variables, "vars". Other objects have no entries.
local function holder_of_entries(object, name)
  local class = getmetatable(object)
  if class ~= "table" and class ~= "vars" then fail("`%s` needs a table with entries, not a %s", name, class) end
  return class
end

function globals.rawget(container, key)
  if type(container) ~= "userdata" then return rawget(backing[container] or container, key) end
  if holder_of_entries(container, "rawget") == "table" then return container[key] end
  for name, value in core.next, container do
    if name == key then return value end
  end
  return nil
end

function globals.rawlen(container)
  if type(container) ~= "userdata" then return rawlen(backing[container] or container) end
  return holder_of_entries(container, "rawlen") == "table" and #container or 0
end

function globals.getmetatable(value)
  return type(value) == "table" and getmetatable(value) or nil
end

-- Finalizers run outside the guard, weak tables depend on the collector, and a locked metatable would hide from
-- `tostring` here. A `__close` that is added afterwards is harmless: a stopped script runs no further instruction.
local FORBIDDEN_METAMETHODS = { "__gc", "__close", "__mode", "__metatable" }

function globals.setmetatable(value, metatable)
  if type(value) == "userdata" or type(metatable) == "userdata" then
    fail("`setmetatable` needs tables of the script's own, not a variable's table, a cell, a seat or a piece")
  end
  for _, name in ipairs(FORBIDDEN_METAMETHODS) do
    local is_set = type(metatable) == "table" and rawget(metatable, name) ~= nil
    if is_set then fail("`%s` is not available to scripts", name) end
  end
  return setmetatable(value, metatable)
end

function globals.print(...)
  local values = table.pack(...)
  for index = 1, values.n do values[index] = globals.tostring(values[index]) end
  core.print(table.concat(values, "\t", 1, values.n))
end

local safe_math = {}
for name, value in next, math do safe_math[name] = value end
safe_math.randomseed = nil

function safe_math.random(low, high)
  if low == nil then return (core.roll(1 << 53) - 1) / (1 << 53) end
  if high == nil then low, high = 1, low end
  low, high = tools.integer(low, "math.random"), tools.integer(high, "math.random")
  if low > high then
    fail("`math.random` has nothing to choose from: the interval from %s to %s is empty", low, high)
  end
  return math.tointeger(low - 1 + core.roll(high - low + 1))
end

tools.add_library("math", safe_math)
tools.add_library("utf8", utf8)
