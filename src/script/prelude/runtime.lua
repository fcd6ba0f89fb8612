-- Runs scripts, and puts the verbs together. Returns the functions that Rust calls.
local core, globals, tools = ...
local fail = tools.fail

local WITHHELD = {}
for name in ("io os load loadfile dofile debug rawset xpcall coroutine package collectgarbage warn"):gmatch("%S+") do
  WITHHELD[name] = true
end

setmetatable(globals, {
  __index = function(_, name)
    if WITHHELD[name] then fail("`%s` is not available to scripts", name) end
    core.unknown("variable", name, tools.names_of(globals))
  end,
})

local environment = setmetatable({}, {
  __metatable = "read-only",
  __index = globals,
  __newindex = function(_, name)
    fail("`%s` would be a global variable: write `local` before it, or keep game state in `game.vars`", core.show(name))
  end,
})
globals._G = environment

local runtime = { format = globals.string.format }

local RUNNING, modules = {}, {}

function runtime.run(key, name, text)
  if modules[key] == RUNNING then fail("`%s` requires itself, directly or through other modules", name) end
  if modules[key] == nil then
    local chunk, problem = load(text, "@" .. name, "t", environment)
    if not chunk then error(problem, 0) end
    modules[key] = RUNNING
    local result = chunk()
    modules[key] = result == nil or result
  end
  return modules[key]
end

function globals.require(name)
  return runtime.run(core.find_module(name))
end

function runtime.freeze(value, what)
  return (tools.frozen(value, what))
end

function runtime.freeze_options(values)
  local options, real = tools.frozen(values, "`game.options`")
  tools.strict(real, "option")
  return options
end

-- The metatable for a record whose fields may be nil.
function runtime.record(what, names)
  local known = {}
  for _, name in ipairs(names) do known[name] = true end
  return { __index = function(_, key) return not known[key] and core.unknown(what, key, names) or nil end }
end

function runtime.wrap(game, methods, verb, wrapper)
  local before = rawget(methods, verb)
  -- Not tail calls, which would hide an endless recursion, and the caller's line from an error.
  local function pass(...) return ... end
  local function inner(...) return pass(before(game, ...)) end
  methods[verb] = function(self, ...)
    if self ~= game then fail("call `%s` with a colon, as in `game:%s(…)`", verb, verb) end
    return pass(wrapper(game, inner, ...))
  end
end

-- A copy of the game's metatable, whose methods have this `mover` among them.
function runtime.with_mover(metatable, methods, mover)
  local copy, members = {}, { mover = mover }
  for name, value in next, metatable do copy[name] = value end
  for name, method in next, methods do members[name] = method end
  copy.__index = setmetatable(members, getmetatable(methods))
  return copy
end

function runtime.use_verb(game, verb, ...)
  game[verb](game, ...)
end

local listeners = {}

function runtime.listen(hook)
  listeners[#listeners + 1] = hook
end

-- Goes round every other wrapper, so that the hook hears of a piece only if it really left the board.
function runtime.announce_destroyed(game, inner, cell)
  cell = game:cell(cell)
  local piece = cell.piece
  inner(cell)
  if not piece or piece.cell or core.is_sandboxed() then return end
  for _, hook in ipairs(listeners) do hook(game, piece, cell) end
end

-- The console has variables of its own, and `game`.
local variables, has_assigned = setmetatable({}, { __index = globals }), false
local console = setmetatable({}, {
  __index = variables,
  __newindex = function(_, name, value) variables[name], has_assigned = value, true end,
})

function runtime.names(library)
  if library then return tools.names_of(tools.backing[rawget(globals, library) or false] or {}) end
  local names = tools.names_of(globals)
  for name in next, variables do names[#names + 1] = name end
  names[#names + 1] = "game"
  return names
end

function runtime.compile(code)
  local chunk, problem = load("return " .. code, "=lua", "t", console)
  if chunk then return chunk end
  local statement, fault = load(code, "=lua", "t", console)
  local is_open_bracket = code:find("{", 1, true) or code:find("(", 1, true)
  return statement, is_open_bracket and problem:sub(-5) == "<eof>" and problem or fault
end

function runtime.evaluate(game, code)
  variables.game, has_assigned = game, false
  local chunk, problem = runtime.compile(code)
  if not chunk then error(problem, 0) end
  return table.pack(chunk()), has_assigned
end

return runtime
