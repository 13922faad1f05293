-- Zones where nothing may be built. A beam may run along a zone's edge.

local zones = {}

local AXES = { "x", "y" }
--- Keeps rounding from deciding whether a beam through a corner is inside.
local MARGIN = 0.001

--- Whether the line from `from` to `to` enters a box.
---@param box Box
---@param from vector
---@param to vector
---@return boolean
function zones.crosses(box, from, to)
  local enters, leaves = 0, 1
  for _, axis in ipairs(AXES) do
    local start, run = from[axis], to[axis] - from[axis]
    local low, high = box.low[axis] + MARGIN, box.high[axis] - MARGIN
    if run ~= 0 then
      local first, second = (low - start) / run, (high - start) / run
      enters = math.max(enters, math.min(first, second))
      leaves = math.min(leaves, math.max(first, second))
    elseif start < low or start > high then
      return false
    end
  end
  return enters < leaves
end

---@param beam Beam
---@param level PuenteLevel
---@return string?
function zones.fault(beam, level)
  for _, zone in ipairs(level.zones) do
    if zones.crosses(zone, beam.from, beam.to) then
      return locale.text("in-zone")
    end
  end
  return nil
end

return zones
