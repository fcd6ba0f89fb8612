-- Makes the Lua interface behave as an earlier version did, for the scripts in an old save. Nothing else loads it.
local core, tools, version, metatables = ...

local function fold(name) return type(name) == "string" and (name:lower():gsub("[_ ]", "-")) end
local function as_list(value) return type(value) == "table" and value or { value } end

local function with_keys(original, changes)
  local changed = {}
  for key, value in next, original do changed[key] = value end
  for key, value in next, changes do changed[key] = value end
  return changed
end

-- From now on each declaration goes through `rewrite`, which returns other keys for it, or nothing to leave it alone.
local function rewrite_declarations(rewrite)
  local declare = core.declare
  function core.declare(sort, keys)
    declare(sort, type(keys) == "table" and rewrite(sort, keys) or keys)
  end
end

-- Version 1

local function loosen_library()
  tools.globals.rawget = rawget
  tools.globals.rawlen = rawlen
  tools.most_keys_scanned = math.huge
  function tools.integer(value, _, default) return value or default end
  function tools.is_absent() return false end
  function tools.environment_of() return tools.globals._G end
end

-- `<` compared values of any two sorts, and `..` took a variable's table for the word "table".
local function loosen_operators()
  local function as_operand(value)
    local class = getmetatable(value)
    return (class == "table" or class == "vars") and "table" or value
  end
  for _, metatable in ipairs(metatables) do
    local concat = metatable.__concat
    metatable.__lt = core.precedes
    function metatable.__le(left, right) return not core.precedes(right, left) end
    function metatable.__concat(left, right) return concat(as_operand(left), as_operand(right)) end
  end
end

-- An amendment's `phase` chose the first move that had one of those phases, and did not change that move's own.
local function keep_phases_when_amending()
  local moves = {}

  local function first_namesake(name, phases)
    for _, move in ipairs(moves) do
      for _, own in ipairs(move.name == name and move.phases or {}) do
        for _, phase in ipairs(phases) do
          if fold(own) == fold(phase) then return move end
        end
      end
    end
  end

  rewrite_declarations(function(sort, keys)
    if sort ~= "move" and sort ~= "special" then return end
    local name = fold(keys.name)
    local phases = as_list(keys.phase or keys.answers and "answer" or "play")
    local earlier = first_namesake(name, phases)
    if not earlier then
      table.insert(moves, { name = name, phases = phases })
    elseif not keys.amends then
      earlier.phases = phases
    elseif keys.phase then
      return with_keys(keys, { phase = earlier.phases })
    end
  end)
end

-- Versions 1 and 2

-- The core knew `lib.shop` by its names, and the list of prices by its first word.
local function declare_the_shop()
  local function lines_of(status, are_prices)
    return function(game, viewer)
      local lines = {}
      for _, line in ipairs(as_list(status(game, viewer) or {})) do
        if (tostring(line):sub(1, 8) == "prices: ") == are_prices then table.insert(lines, line) end
      end
      return lines
    end
  end

  local has_pile_of_specials = false
  rewrite_declarations(function(sort, keys)
    if sort == "pile" and keys.name == "specials" then has_pile_of_specials = true end
    local counts_credits = type(keys.seat_vars) == "table" and keys.seat_vars.credits_spent
    if keys.shop or keys.replaces or keys.amends or not (has_pile_of_specials and counts_credits) then return end
    local status = keys.status or function() end
    return with_keys(keys, {
      status = lines_of(status, false),
      shop = {
        phase = "shop",
        buy = "buy",
        leave = "ready",
        held = "specials",
        played = "spent",
        paid = "credits_spent",
        price_list = lines_of(status, true),
      },
    })
  end)
end

-- It knew the phase of `lib.answers` by its name too.
local function declare_the_answer_phase()
  rewrite_declarations(function(sort, keys)
    if sort == "phase" and keys.name == "answer" then core.declare("part", { answer_phase = "answer" }) end
  end)
end

local function merge_spare_words()
  rewrite_declarations(function(sort, keys)
    if sort ~= "shortcut" or not keys.spare_words then return end
    local words = with_keys(as_list(keys.words), {})
    for _, word in ipairs(as_list(keys.spare_words)) do table.insert(words, word) end
    local merged = with_keys(keys, { words = words })
    merged.spare_words = nil
    return merged
  end)
end

-- In a game with a move called `special`, `forbid.special` and `after.special` meant that move. It may be declared
-- before or after them. The key `Special` names it, since a move's name may be in any letter case.
local function let_a_move_be_called_special()
  local has_such_a_move = false
  local parts_to_come = {}

  local function migrate(key, hooks)
    local hook = hooks.special
    local migrated = with_keys(hooks, {})
    if has_such_a_move then
      migrated.special = nil
      migrated.Special = hook
    else
      table.insert(parts_to_come, { [key] = { Special = hook } })
      function migrated.special(game)
        if not has_such_a_move then return hook(game) end
      end
    end
    return migrated
  end

  rewrite_declarations(function(sort, keys)
    if (sort == "move" or sort == "special") and fold(keys.name) == "special" and not has_such_a_move then
      has_such_a_move = true
      for _, part in ipairs(parts_to_come) do core.declare("part", part) end
    end
    for _, key in ipairs { "forbid", "after" } do
      local hooks = keys[key]
      if type(hooks) == "table" and hooks.special then keys = with_keys(keys, { [key] = migrate(key, hooks) }) end
    end
    return keys
  end)
end

-- A verb that took a name from `game` took it from the bundled scripts too.
local function let_verbs_win_everywhere()
  function core.bundled_caller() return nil end
end

if version <= 1 then
  loosen_library()
  loosen_operators()
  keep_phases_when_amending()
end

if version <= 2 then
  declare_the_shop()
  declare_the_answer_phase()
  merge_spare_words()
  let_a_move_be_called_special()
  let_verbs_win_everywhere()
end
