local host = require("host")

--- Seeded random numbers. Each package has a stream of its own, which `math.random` draws from too, so a mod's
--- dice never change the game's.
local random = {}

---@param stream string?
---@return string
local function named(stream)
  local package = host.caller() or ""
  return stream and package .. "." .. tostring(stream) or package
end

--- A number from `low` up to `high`. Name a `stream` to keep one use of chance, such as a track, apart from others.
---@param low number
---@param high number
---@param stream? string
---@return number
function random.number(low, high, stream)
  if type(low) ~= "number" or type(high) ~= "number" then
    error("random.number: expected two numbers, got " .. typeof(low) .. " and " .. typeof(high), 2)
  end
  return low + (high - low) * host.random(named(stream))
end

--- A whole number from `low` to `high`, both included.
---@param low integer
---@param high integer
---@param stream? string
---@return integer
function random.integer(low, high, stream)
  return host.random(named(stream), low or "nil", high or "nil")
end

--- True with this probability.
---@param probability number
---@param stream? string
---@return boolean
function random.chance(probability, stream)
  return random.number(0, 1, stream) < probability
end

--- One item of a list.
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
