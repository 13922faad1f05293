-- The line that the road follows. It is level, unless the banks differ: then it slopes from one to the other.

local grid = require("grid")
local terrain = require("terrain")

local road = {}

--- The grid points at the two ends of the slope, or nil if the banks are level with each other.
---@param level PuenteLevel
---@return {from: vector, to: vector}?
function road.ramp(level)
  if level.far_row == level.road_row then
    return nil
  end
  local west, east = terrain.gap(level)
  local first = grid.nearest(vec(west + 0.5, 0)).x
  local last = math.max(first + 1, grid.nearest(vec(east - 0.5, 0)).x)
  return { from = vec(first, level.road_row), to = vec(last, level.far_row) }
end

---@param level PuenteLevel
---@param column number
---@return number rows Above the near bank.
local function climb(level, column)
  local ramp = level.ramp
  if not ramp then
    return 0
  end
  local run = ramp.to.x - ramp.from.x
  return math.clamp(column - ramp.from.x, 0, run) * (ramp.to.y - ramp.from.y) / run
end

--- The row of the one road point in a column: the nearest to the line.
---@param level PuenteLevel
---@param column integer
---@return integer
function road.row(level, column)
  return level.road_row + math.floor(climb(level, column) + 0.5)
end

--- The height of the rails above the line, at `x` metres.
---@param level PuenteLevel
---@param x number
---@return number
function road.surface(level, x)
  return level.surface + climb(level, x - grid.to_world(vector.zero).x)
end

--- Whether both ends of a beam are road points.
---@param level PuenteLevel
---@param beam Beam
---@return boolean
function road.follows(level, beam)
  return beam.from.y == road.row(level, beam.from.x) and beam.to.y == road.row(level, beam.to.x)
end

return road
