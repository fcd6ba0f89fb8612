-- `tostring` and the library `string`: no addresses, and nothing unbounded.
local core, tools = ...
local fail, rehearse, select, type = tools.fail, core.rehearse, select, type

local LONGEST_STRING = 16 << 20

local function has_address(value)
  local sort = type(value)
  return sort == "table" or sort == "function"
end

local function as_text(value)
  if not has_address(value) then return tostring(value) end
  local metatable = getmetatable(value)
  local custom = type(metatable) == "table" and rawget(metatable, "__tostring")
  return custom and custom(value) or type(value)
end

-- Lua takes a number where it wants a string, and the other way round.
local function as_string(value)
  return type(value) == "number" and tostring(value) or value
end

local function as_number(value)
  return type(value) == "string" and tonumber(value) or value
end

local library = {}
for _, name in ipairs { "byte", "char", "len", "lower", "pack", "packsize", "reverse", "sub", "unpack", "upper" } do
  library[name] = string[name]
end

function library.format(format, ...)
  if type(format) == "string" and string.find(format, "p", 1, true) then
    for conversion in string.gmatch(format, "%%[-+ #%d.]*(.?)") do
      if conversion == "p" then fail("`%%p` is not available: addresses differ from run to run") end
    end
  end
  for index = 1, select("#", ...) do
    if has_address((select(index, ...))) then
      local values = table.pack(...)
      for at = index, values.n do
        if has_address(values[at]) then values[at] = as_text(values[at]) end
      end
      return string.format(format, table.unpack(values, 1, values.n))
    end
  end
  return string.format(format, ...)
end

function library.rep(text, times, separator)
  local each = #tostring(text) + #tostring(separator or "")
  if (tools.integer(times, "string.rep") + 0.0) * math.max(each, 1) > LONGEST_STRING then
    fail("limit: `string.rep` makes too long a string")
  end
  return string.rep(text, times, separator)
end

-- A match cannot be interrupted, so each is rehearsed first, which fails if it takes too long.

function library.find(text, pattern, start, plain)
  rehearse("find", as_string(text), as_string(pattern), as_number(start), plain)
  return string.find(text, pattern, start, plain)
end

function library.match(text, pattern, start)
  rehearse("match", as_string(text), as_string(pattern), as_number(start))
  return string.match(text, pattern, start)
end

function library.gsub(text, pattern, replacement, most)
  rehearse("gsub", as_string(text), as_string(pattern), as_number(most))
  return string.gsub(text, pattern, replacement, most)
end

function library.gmatch(text, pattern, start)
  local next_match, last_end = string.gmatch(text, pattern, start), nil
  text, pattern, start = as_string(text), as_string(pattern), as_number(start)
  return function()
    last_end = rehearse("gmatch", text, pattern, last_end and last_end + 1 or start, last_end) or last_end
    return next_match()
  end
end

tools.globals.tostring = as_text
tools.add_library("string", library)
getmetatable("").__index = library
