-- What the parts of the prelude share. Together they give scripts a standard library that is read-only, the same from
-- run to run, and has no call that can outlast the guard.
local core = ...

local tools = {
  globals = {},
  -- For each read-only table, the one behind it.
  backing = setmetatable({}, { __mode = "k" }),
  -- Where Rust looks, in a proxy's metatable, for the table behind it. Our other metatables have `false` there.
  BACKING = -1,
}

function tools.fail(format, ...)
  error(string.format(format, ...), 0)
end

local fail = tools.fail

function tools.expect_table(value, name)
  local sort = type(value)
  if sort ~= "table" and sort ~= "userdata" then fail("`%s` needs a table, not %s", name, sort) end
end

-- An argument that must be a whole number, or else be left out if it has a default.
function tools.integer(value, name, default)
  if value == nil and default then return default end
  local number = tonumber(value or "")
  if not number then fail("`%s` needs an integer, not %s", name, type(value)) end
  return math.tointeger(number) or fail("`%s` needs an integer, not %s; `//` divides to a whole number", name, number)
end

function tools.read_only(real, what)
  local proxy = setmetatable({}, {
    [tools.BACKING] = real,
    __metatable = "read-only",
    __index = real,
    __len = function() return #real end,
    __newindex = function(_, key) fail("cannot set `%s`: %s is read-only", core.show(key), what) end,
  })
  tools.backing[proxy] = real
  return proxy
end

function tools.names_of(real)
  local names = {}
  for name in next, real do names[#names + 1] = name end
  table.sort(names)
  return names
end

-- Makes reading a key that the table lacks an error with a suggestion.
function tools.strict(real, what)
  return setmetatable(real, { __index = function(_, key) core.unknown(what, key, tools.names_of(real)) end })
end

-- As `strict`, but a standard name that scripts do not get reads as nil. `prefix` is such as "math.".
function tools.standard(real, what, prefix)
  return setmetatable(real, {
    __index = function(_, key)
      if type(key) == "string" and tools.is_absent(prefix .. key) then return nil end
      core.unknown(what, key, tools.names_of(real))
    end,
  })
end

tools.is_absent = core.is_absent

function tools.add_library(name, functions)
  local what = ("function in `%s` called"):format(name)
  tools.globals[name] = tools.read_only(tools.standard(functions, what, name .. "."), "`" .. name .. "`")
end

function tools.frozen(value, what)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in next, value do copy[key] = tools.frozen(item, what) end
  return tools.read_only(copy, what), copy
end

return tools
