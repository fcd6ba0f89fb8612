-- Watches what the scripts keep in their locals, where undo, saves and bots cannot see it.
local getinfo, getupvalue, setupvalue, upvalueid = debug.getinfo, debug.getupvalue, debug.setupvalue, debug.upvalueid
local next, type = next, type

local locals = {}

-- Each local that a function uses, and each table that those lead to, as they were when they were noted.
local slots, tables = {}, {}

-- Notes every local that can be reached from these functions.
function locals.note(functions)
  local waiting, is_met = {}, {}
  slots, tables = {}, {}

  -- `slot` is the local through which a value was reached, and by whose name a change to it is reported.
  local function meet(value, slot)
    local sort = type(value)
    if is_met[value] or sort ~= "table" and sort ~= "function" then return end
    is_met[value] = true
    waiting[#waiting + 1] = { value = value, slot = slot }
  end

  local function note_function(user)
    local info = getinfo(user, "Su")
    if info.source:sub(1, 1) ~= "@" then return end -- it is not out of a script's file
    for index = 1, info.nups do
      local name, value = getupvalue(user, index)
      local identity = upvalueid(user, index)
      if name ~= "_ENV" and not is_met[identity] then
        is_met[identity] = true
        slots[#slots + 1] = { user = user, index = index, name = name, value = value }
        meet(value, slots[#slots])
      end
    end
  end

  local function note_table(real, slot)
    local copy, size = {}, 0
    for key, value in next, real do
      copy[key] = value
      size = size + 1
      meet(key, slot)
      meet(value, slot)
    end
    meet(getmetatable(real), slot)
    tables[#tables + 1] = { real = real, copy = copy, size = size, slot = slot }
  end

  for _, root in ipairs(functions) do meet(root) end
  for _, met in ipairs(waiting) do
    if type(met.value) == "function" then note_function(met.value) else note_table(met.value, met.slot) end
  end
end

local function are_both_nan(one, other) return one ~= one and other ~= other end

local function has_changed(noted)
  local copy, size = noted.copy, 0
  for key, value in next, noted.real do
    if value ~= copy[key] and not are_both_nan(value, copy[key]) then return true end
    size = size + 1
  end
  return size ~= noted.size
end

local function refill(noted)
  for key in next, noted.real do rawset(noted.real, key, nil) end
  for key, value in next, noted.copy do rawset(noted.real, key, value) end
end

-- Gives the name of a local that is not as it was noted, and a function that uses it. It may put them all back too.
function locals.find_changed(restores)
  local changed
  for _, slot in ipairs(slots) do
    local _, value = getupvalue(slot.user, slot.index)
    if value ~= slot.value and not are_both_nan(value, slot.value) then
      changed = changed or slot
      if restores then setupvalue(slot.user, slot.index, slot.value) end
    end
  end
  for _, noted in ipairs(tables) do
    if has_changed(noted) then
      changed = changed or noted.slot
      if restores then refill(noted) end
    end
  end
  if changed then return changed.name, changed.user end
end

return locals
