local host = require("host")

--- Random numbers that follow from the run's seed. Each package has its own stream of them, which `math.random` uses
--- too, so a mod's random numbers never change the game's.
---
--- Each call can name a separate `stream` to use, with any string. Do that for something that must come out the same
--- however many numbers the rest of the package takes, such as a track.
---
--- ```lua
--- events.on("start", function()
---   local bend = random.number(-30, 30, "track")
---   local loot = random.chance(0.25) and random.choice({ "coin", "gem" }) or "nothing"
---   print(bend, loot, random.integer(1, 6))
--- end)
--- ```
local random = {}

--- Returns a number from `low` up to, but not including, `high`.
---@param low number
---@param high number
---@param stream? string
---@return number
function random.number(low, high, stream)
  if type(low) ~= "number" or type(high) ~= "number" then
    error("random.number: expected two numbers, got " .. typeof(low) .. " and " .. typeof(high), 2)
  end
  return low + (high - low) * host.random(stream and tostring(stream) or nil)
end

--- Returns a whole number from `low` to `high`, both included.
---@param low integer
---@param high integer
---@param stream? string
---@return integer
function random.integer(low, high, stream)
  return host.random(stream and tostring(stream) or nil, low or "nil", high or "nil")
end

--- Returns true with this probability, which is from 0 (never) to 1 (always).
---@param probability number
---@param stream? string
---@return boolean
function random.chance(probability, stream)
  return random.number(0, 1, stream) < probability
end

--- Returns one item of a list, which must not be empty.
---@generic T
---@param list T[]
---@param stream? string
---@return T
function random.choice(list, stream)
  if type(list) ~= "table" or #list == 0 then
    error("random.choice: expected a list with at least one item", 2)
  end
  return list[random.integer(1, #list, stream)]
end

return { api = random }
