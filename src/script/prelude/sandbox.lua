-- The standard library as scripts get it: read-only, the same from run to run, and with no call that
-- can outlast the guard. Returns the globals, and helpers for the rest of the prelude.
local core = ...

local error, next, rawequal, select, setmetatable, type = error, next, rawequal, select, setmetatable, type
local native_string, native_table, native_tostring = string, table, tostring

local BACKING = -1 -- where Rust looks, in a proxy's metatable, for the table behind it
local LONGEST_STRING = 16 << 20
local MOST_PATTERN_STEPS = 1e8

local function fail(format, ...)
  error(native_string.format(format, ...), 0)
end

local function expect(value, wanted, name)
  if type(value) ~= wanted and not (wanted == "table" and type(value) == "userdata") then
    fail("`%s` needs a %s, not %s", name, wanted, type(value))
  end
end

-- Read-only tables ------------------------------------------------------------------------------------------------

local backing = setmetatable({}, { __mode = "k" })

local function read_only(real, what)
  local proxy = setmetatable({}, {
    [BACKING] = real,
    __metatable = "read-only",
    __index = real,
    __len = function() return #real end,
    __newindex = function(_, key) fail("cannot set `%s`: %s is read-only", core.show(key), what) end,
  })
  backing[proxy] = real
  return proxy
end

local function names_of(real)
  local names = {}
  for name in next, real do names[#names + 1] = name end
  native_table.sort(names)
  return names
end

-- Makes reading a key that the table lacks an error with a suggestion.
local function strict(real, what)
  return setmetatable(real, { __index = function(_, key) core.unknown(what, key, names_of(real)) end })
end

local function frozen(value, what)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in next, value do copy[key] = frozen(item, what) end
  return read_only(copy, what), copy
end

-- A fixed order for keys ------------------------------------------------------------------------------------------

local TYPE_ORDER = { number = 1, string = 2, boolean = 3, userdata = 4, table = 5, ["function"] = 5 }

local function precedes(a, b)
  local rank, other = TYPE_ORDER[type(a)], TYPE_ORDER[type(b)]
  if rank ~= other then return rank < other end
  if rank == 3 then return b and not a end
  if rank == 5 and not rawequal(a, b) then fail("tables and functions have no order to be visited in as keys") end
  return rank ~= 5 and a < b
end

local function ordered_next(container, after)
  if type(container) == "userdata" then return core.next(container, after) end
  expect(container, "table", "next")
  local real, least = backing[container] or container, nil
  for key in next, real do
    if (after == nil or precedes(after, key)) and (least == nil or precedes(key, least)) then least = key end
  end
  if least ~= nil then return least, real[least] end
  return nil
end

local function ordered_pairs(container)
  if type(container) == "userdata" then return core.next, container, nil end
  expect(container, "table", "pairs")
  local metatable = getmetatable(container)
  if type(metatable) == "table" and rawget(metatable, "__pairs") then return pairs(container) end
  local real, keys, count, sort = backing[container] or container, {}, 0, nil
  for key in next, real do
    local own = type(key)
    count, sort = count + 1, (sort == nil or sort == own) and (own ~= "string" or #key < 100) and own
    keys[count] = key
  end
  -- Lua's own order is much quicker. It is taken only for few, short keys, since the guard cannot stop it.
  local has_own_order = count < 10000 and (sort == "string" or sort == "number" or sort == "userdata")
  native_table.sort(keys, not has_own_order and precedes or nil)
  local index = 0
  return function()
    while index < count do
      index = index + 1
      local value = rawget(real, keys[index])
      if value ~= nil then return keys[index], value end
    end
  end
end

-- Tables: written in Lua, so that the guard sees every step -------------------------------------------------------

local table = { pack = native_table.pack, unpack = native_table.unpack }

function table.insert(list, ...)
  expect(list, "table", "table.insert")
  local count, last, at, value = select("#", ...), #list + 1, ...
  if count == 1 then
    list[last] = at
    return
  end
  if count ~= 2 or not math.tointeger(at) or at < 1 or at > last then fail("`table.insert` got a bad position") end
  for index = last, at + 1, -1 do list[index] = list[index - 1] end
  list[at] = value
end

function table.remove(list, at)
  expect(list, "table", "table.remove")
  local last = #list
  at = at or last
  if at ~= last and (at < 1 or at > last + 1) then fail("`table.remove` got a bad position") end
  local value = list[at]
  for index = at, last - 1 do list[index] = list[index + 1] end
  if at <= last then list[last] = nil end
  return value
end

function table.move(source, first, last, to, target)
  target = target or source
  local backwards = to > first and to <= last and rawequal(source, target)
  for offset = backwards and last - first or 0, backwards and 0 or last - first, backwards and -1 or 1 do
    target[to + offset] = source[first + offset]
  end
  return target
end

function table.concat(list, separator, first, last)
  expect(list, "table", "table.concat")
  local parts = {}
  for index = first or 1, last or #list do
    local item = list[index]
    if item == nil then fail("`table.concat` found nothing at index %d", index) end
    parts[#parts + 1] = type(item) == "userdata" and native_tostring(item) or item
  end
  return native_table.concat(parts, separator)
end

local function ascending(a, b) return a < b end

-- A merge sort, which leaves ties in their order.
function table.sort(list, before)
  expect(list, "table", "table.sort")
  before = before or ascending
  local count, width = #list, 1
  local from, to = table.move(list, 1, count, 1, {}), {}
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
  table.move(from, 1, count, 1, list)
end

-- Strings: no addresses, and nothing unbounded --------------------------------------------------------------------

local function tostring(value)
  local sort = type(value)
  if sort ~= "table" and sort ~= "function" then return native_tostring(value) end
  local metatable = getmetatable(value)
  local custom = type(metatable) == "table" and rawget(metatable, "__tostring")
  return custom and custom(value) or sort
end

local string = {}
for _, name in ipairs { "byte", "char", "len", "lower", "pack", "packsize", "reverse", "sub", "unpack", "upper" } do
  string[name] = native_string[name]
end

function string.format(format, ...)
  expect(format, "string", "string.format")
  if native_string.find(format, "p", 1, true) then
    for conversion in native_string.gmatch(format, "%%[-+ #%d.]*(.?)") do
      if conversion == "p" then fail("`%%p` is not available: addresses differ from run to run") end
    end
  end
  for index = 1, select("#", ...) do
    local sort = type((select(index, ...)))
    if sort == "table" or sort == "function" then
      local values = native_table.pack(...)
      for at = index, values.n do
        if TYPE_ORDER[type(values[at])] == 5 then values[at] = tostring(values[at]) end
      end
      return native_string.format(format, native_table.unpack(values, 1, values.n))
    end
  end
  return native_string.format(format, ...)
end

function string.rep(text, times, separator)
  local each = #native_tostring(text) + #native_tostring(separator or "")
  if (times + 0.0) * math.max(each, 1) > LONGEST_STRING then fail("limit: `string.rep` makes too long a string") end
  return native_string.rep(text, times, separator)
end

-- Matching cannot be interrupted, so a match whose worst case is too long is not begun.
local function bound_match(text, pattern, plain)
  local length, shape = #native_tostring(text), native_tostring(pattern)
  local steps, choices = (length + 1.0) * (#shape + 1), 0
  if not plain and steps <= MOST_PATTERN_STEPS then
    if #shape > 1000 then fail("limit: a pattern may have at most 1000 characters") end
    local items = native_string.gsub(shape, "%%(.)", function(class)
      return native_string.find(class, "[b%d]") and "*" or "x"
    end)
    for repeater in native_string.gmatch(native_string.gsub(items, "%[.[^%]]*%]", "x"), "[-*+?]") do
      choices = choices + (repeater == "?" and 0 or 1)
      steps = steps * (repeater == "?" and 2 or (length + choices + 1) / (choices + 1))
    end
  end
  if steps > MOST_PATTERN_STEPS then fail("limit: this pattern could take too long on a string of %d bytes", length) end
  if steps > 1e5 then core.check_deadline() end
end

for _, name in ipairs { "find", "gmatch", "gsub", "match" } do
  local native = native_string[name]
  string[name] = function(text, pattern, ...)
    bound_match(text, pattern, name == "find" and select("#", ...) > 1 and select(2, ...))
    return native(text, pattern, ...)
  end
end

-- The rest ----------------------------------------------------------------------------------------------------------

local safe_math = {}
for name, value in next, math do safe_math[name] = value end
safe_math.randomseed = nil

function safe_math.random(low, high)
  if low == nil then return (core.roll(1 << 53) - 1) / (1 << 53) end
  if high == nil then low, high = 1, low end
  return math.tointeger(low - 1 + core.roll(high - low + 1))
end

local globals = {
  _VERSION = _VERSION, assert = assert, error = error, ipairs = ipairs, next = ordered_next, pairs = ordered_pairs,
  pcall = pcall, rawequal = rawequal, rawget = rawget, rawlen = rawlen, select = select, tonumber = tonumber,
  tostring = tostring,
}

for name, library in next, { math = safe_math, string = string, table = table, utf8 = utf8 } do
  globals[name] = read_only(strict(library, "function in `" .. name .. "` called"), "`" .. name .. "`")
end
getmetatable("").__index = string

-- Cells, pieces and variables' tables are tables to a script.
function globals.type(value)
  local sort = type(value)
  return sort == "userdata" and "table" or sort
end

function globals.getmetatable(value)
  return type(value) == "table" and getmetatable(value) or nil
end

-- Finalizers run outside the guard, weak tables depend on the collector, and a locked metatable would hide from
-- `tostring` here. A `__close` that is added afterwards is harmless: a stopped script runs no further instruction.
local FORBIDDEN_METAMETHODS = { "__gc", "__close", "__mode", "__metatable" }

function globals.setmetatable(value, metatable)
  for _, name in ipairs(FORBIDDEN_METAMETHODS) do
    local is_set = type(metatable) == "table" and rawget(metatable, name) ~= nil
    if is_set then fail("`%s` is not available to scripts", name) end
  end
  return setmetatable(value, metatable)
end

function globals.print(...)
  local values = native_table.pack(...)
  for index = 1, values.n do values[index] = tostring(values[index]) end
  core.print(native_table.concat(values, "\t", 1, values.n))
end

return globals, {
  backing = backing, fail = fail, frozen = frozen, names_of = names_of, read_only = read_only, strict = strict,
}
