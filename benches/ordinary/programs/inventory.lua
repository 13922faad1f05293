-- Tables with names as keys: stats that are summed over items, and copied.
local dice = require("dice")

local STATS = { "strength", "agility", "wisdom", "luck", "armour", "speed" }
local heroes = {}
local power = 0

local function copy(source)
  -- selene: allow(manual_table_clone)
  local result = {}
  for name, value in pairs(source) do
    result[name] = value
  end
  return result
end

local function new_item()
  local bonuses = {}
  for _, stat in ipairs(STATS) do
    if dice() < 0.5 then
      bonuses[stat] = math.floor(dice() * 10)
    end
  end
  return bonuses
end

return {
  start = function()
    for index = 1, 400 do
      local worn = { head = new_item(), body = new_item(), hands = new_item(), feet = new_item() }
      heroes[index] = { base = new_item(), worn = worn }
    end
  end,
  tick = function()
    for _, hero in ipairs(heroes) do
      local stats = copy(hero.base)
      for _, item in pairs(hero.worn) do
        for stat, bonus in pairs(item) do
          stats[stat] = (stats[stat] or 0) + bonus
        end
      end
      power = power + (stats.strength or 0) + (stats.luck or 0)
    end
  end,
  check = function()
    return power
  end,
}
