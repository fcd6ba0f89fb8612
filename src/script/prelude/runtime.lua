-- Puts the verbs together, and runs the console. Returns the functions that Rust calls.
local core, tools, locals = ...
local globals, fail = tools.globals, tools.fail

local runtime = {
  format = globals.string.format,
  run = tools.run,
  note_locals = locals.note,
  find_changed_local = locals.find_changed,
}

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
  return {
    [tools.BACKING] = false,
    __index = function(_, key) return not known[key] and core.unknown(what, key, names) or nil end,
  }
end

-- Calls go through this so as not to be tail calls, which hide an endless recursion, and the caller from an error.
local function pass(...) return ... end

-- Stands in for a user's wrapper on the stack, even after that has ended with `return inner(…)`.
local function pinned(wrapper, file, line)
  local code = "local wrapper, pass = ... return function(...) return pass(wrapper(...)) end"
  return load(string.rep("\n", line - 1) .. code, "@" .. file)(wrapper, pass)
end

-- `most` is how many arguments a verb of the core's takes. `file` and `line` are given for a wrapper of a user's.
function runtime.wrap(game, methods, verb, wrapper, most, file, line)
  local before = rawget(methods, verb)
  if file then wrapper = pinned(wrapper, file, line) end
  local function inner(...) return pass(before(game, ...)) end
  methods[verb] = function(self, ...)
    if self ~= game then fail("call `%s` with a colon, as in `game:%s(…)`", verb, verb) end
    if most and select(most + 1, ...) ~= nil then core.too_many_arguments(verb, most) end
    return pass(wrapper(game, inner, ...))
  end
end

-- Each name that a script's verb has taken from `game`, with the verb's file, and the method if it was one.
local taken = {}

function runtime.take_name(methods, name, file)
  taken[name] = { file = file, method = rawget(methods, name) }
end

-- A name that is taken means the verb, except in the bundled scripts, which still count on what it meant before.
local function lookup_by_caller(methods)
  local built_in = getmetatable(methods).__index
  return function(members, name)
    local entry = taken[name]
    if not entry then return built_in(members, name) end
    local bundled_caller = core.bundled_caller()
    if not bundled_caller or bundled_caller == entry.file then return rawget(methods, name) end
    return entry.method or built_in(members, name)
  end
end

-- A copy of the game's metatable, whose methods have among them this `mover`, and the fields that never change.
function runtime.with_mover(metatable, methods, mover, options, vars, has_fog)
  local copy, members = {}, { mover = mover, options = options, vars = vars, has_fog = has_fog }
  for name, value in next, metatable do copy[name] = value end
  for name, method in next, methods do members[name] = method end
  for name in next, taken do members[name] = nil end
  copy.__index = setmetatable(members, next(taken) and { __index = lookup_by_caller(methods) } or getmetatable(methods))
  return copy
end

-- The core's `try` returns only the reason to refuse. This has it return what `look` does.
function runtime.finish_try(methods)
  local try = methods.try
  function methods.try(game, written, look, ...)
    if look ~= nil and type(look) ~= "function" then fail("`try` takes a move, and then a function of the game") end
    local results = { true, n = 1 }
    local reason = try(game, written, function()
      if look then results = table.pack(look(game)) end
    end, ...)
    if reason then return nil, reason end
    return table.unpack(results, 1, results.n)
  end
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
  cell = core.cell(cell)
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
