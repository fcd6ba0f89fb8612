-- The words that scripts declare things with. They only build tables; Rust reads and checks them.
local core, tools = ...
local globals, fail, read_only, strict = tools.globals, tools.fail, tools.read_only, tools.strict

local words = { special = true, option = true, csv = true }

globals.csv = core.csv

for sort in ("define rule ending part piece mark terrain pile phase move shortcut check verb"):gmatch("%S+") do
  globals[sort], words[sort] = function(fields) core.declare(sort, fields) end, true
end

function globals.special(fields)
  core.declare("special", fields)
  globals.require("lib.shop")
  if rawget(fields, "answers") then globals.require("lib.answers") end
end

function globals.option(start, settings)
  return { ["@"] = "option", start = start, settings = settings }
end

for name, visible in next, { public = "all", private = "owner", secret = "none" } do
  globals[name], words[name] = function(start) return { ["@"] = visible, start = start } end, true
end

-- One call of a chain. Its arguments stand under the words by which an error speaks of them.
local function link(name, title, ...)
  return { name, [title .. "(…)"] = { ... } }
end

-- Makes a constructor whose results have chainable methods. Each link is a new table, so a part can be shared.
local function chain(family, sort, method_names)
  local methods = strict({}, ("method of `%s` called"):format(sort))
  local metatable = { [tools.BACKING] = false, __index = methods, __metatable = sort }
  local title = family == "arg" and "arg." .. sort or sort
  for _, name in ipairs(method_names) do
    words[name] = true
    methods[name] = function(before, ...)
      if getmetatable(before) ~= sort then fail("call `%s` with a colon, as in `…:%s()`", name, name) end
      local links = table.move(before.links, 1, #before.links, 1, {})
      links[#links + 1] = link(name, name, ...)
      return setmetatable({ ["@"] = family, links = links }, metatable)
    end
  end
  return function(...) return setmetatable({ ["@"] = family, links = { link(sort, title, ...) } }, metatable) end
end

local function define_chain(into, family, sort, method_names)
  into[sort], words[sort] = chain(family, sort, method_names), true
end

local PATTERN_METHODS = { "capturing", "only_capturing", "onto_friend", "range", "over", "from", "unmoved" }
for _, sort in ipairs { "step", "slide", "leap", "hop" } do
  define_chain(globals, "pattern", sort, PATTERN_METHODS)
end

local arg = {}
local OWN_METHODS = {
  cell = {
    "empty", "mine", "enemy", "occupied", "mobile", "kind", "inside", "terrain", "unprotected", "flanking",
    "hopping", "reached_from", "beside", "within", "paired_with", "room_for",
  },
  seat = { "rival" }, kind = { "mobile", "except" }, column = {}, direction = {}, number = {}, choice = {}, item = {},
}
for sort, own in next, OWN_METHODS do
  define_chain(arg, "arg", sort, { "secret", "optional", "default", "among", "when", table.unpack(own) })
end
define_chain(arg, "arg", "path", { "secret" })
define_chain(arg, "arg", "hops", { "secret" })
define_chain(arg, "arg", "file", {})
globals.arg = read_only(strict(arg, "sort of argument called"), "`arg`")

return words
