-- Running files, and `require`.
local core, tools = ...
local globals, fail = tools.globals, tools.fail

tools.standard(globals, "variable", "")

local function refuse_global(_, name)
  fail("`%s` would be a global variable: write `local` before it, or keep game state in `game.vars`", core.show(name))
end

local function as_environment(names)
  local metatable = { [tools.BACKING] = names, __metatable = "read-only", __index = names, __newindex = refuse_global }
  names._G = setmetatable({}, metatable)
  tools.backing[names._G] = names
  return names._G
end

as_environment(globals)

-- Each file has a `require` of its own, which looks beside that file however it is called.
function tools.environment_of(key)
  local names = tools.standard({}, "variable", "")
  for name, value in next, globals do names[name] = value end
  function names.require(name)
    local module_key, file, text = core.find_module(name, key)
    return tools.run(module_key, file, text, name)
  end
  return as_environment(names)
end

local RUNNING, modules = {}, {}

-- Runs a file once, and hands it the further arguments.
function tools.run(key, file, text, ...)
  if modules[key] == RUNNING then fail("`%s` requires itself, directly or through other modules", file) end
  if modules[key] == nil then
    local chunk, problem = load(text, "@" .. file, "t", tools.environment_of(key))
    if not chunk then error(problem, 0) end
    modules[key] = RUNNING
    local result = chunk(...)
    modules[key] = result == nil or result
  end
  return modules[key]
end

-- This one looks beside whichever file is running.
function globals.require(name)
  return tools.run(core.find_module(name))
end
