-- Chance on lists. In a shortcut or a hint for bots it uses dice that are not the game's.
local random = {}

---@generic T
---@param list T[]
---@return T
function random.pick(list)
  return list[1] and list[math.random(#list)]
end

---Shuffles a list in place, and returns it.
---@generic T
---@param list T[]
---@return T[]
function random.shuffle(list)
  for last = #list, 2, -1 do
    local other = math.random(last)
    list[last], list[other] = list[other], list[last]
  end
  return list
end

return random
