-- Where a stroke stops when the cursor is further away than its beams can be long.

local design = require("design")
local faults = require("faults")
local grid = require("grid")
local materials = require("materials")

local reach = {}

--- The end of a beam that stays put while the other follows the cursor.
---@class Tether
---@field point vector
---@field material string

--- A mod's `beam_fault` may allow more than the material's length.
---@param tether Tether
---@param to vector
---@param level PuenteLevel
---@return boolean
local function overreaches(tether, to, level)
  local beam = design.beam(tether.point, to, tether.material)
  return design.length(beam) > materials.get(beam.material).max_length and faults.of_beam(beam, level) ~= nil
end

---@param tethers Tether[]
---@param point vector
---@return boolean
local function all_reach(tethers, point)
  for _, tether in ipairs(tethers) do
    if vector.magnitude(point - tether.point) > materials.get(tether.material).max_length then
      return false
    end
  end
  return true
end

--- The grid point that all the beams reach, and that best continues the way from `start` toward `wanted`.
---@param tethers Tether[]
---@param start vector
---@param wanted vector
---@param level PuenteLevel
---@return vector
function reach.limit(tethers, start, wanted, level)
  local is_too_far = false
  for _, tether in ipairs(tethers) do
    is_too_far = is_too_far or overreaches(tether, wanted, level)
  end
  if not is_too_far then
    return wanted
  end
  local aim, step = start, vector.normalize(wanted - start) / 10
  while vector.magnitude(aim - start) < vector.magnitude(wanted - start) and all_reach(tethers, aim + step) do
    aim = aim + step
  end
  local best = start
  for column = math.floor(aim.x) - 1, math.ceil(aim.x) + 1 do
    for row = math.floor(aim.y) - 1, math.ceil(aim.y) + 1 do
      local point = grid.nearest(grid.to_world(vec(column, row)))
      if all_reach(tethers, point) and vector.magnitude(point - aim) < vector.magnitude(best - aim) then
        best = point
      end
    end
  end
  return best
end

return reach
