-- The grid that beams are drawn on. A point is `vec(column, row)`, from 0. Its size is part of the level format.

local grid = { COLUMNS = 40, ROWS = 30 }

local ORIGIN = vec(-20.5, -15.5)

---@param point vector
---@return vector metres
function grid.to_world(point)
  return point + ORIGIN
end

--- The point of the grid that is closest to a place in the world.
---@param position vector
---@return vector
function grid.nearest(position)
  local column, row = math.floor(position.x - ORIGIN.x + 0.5), math.floor(position.y - ORIGIN.y + 0.5)
  return vec(math.clamp(column, 0, grid.COLUMNS - 1), math.clamp(row, 0, grid.ROWS - 1))
end

--- A number for each point, which orders them from left to right and then upward.
---@param point vector
---@return integer
function grid.key(point)
  return point.x * grid.ROWS + point.y
end

--- Reads a point as JSON gives it.
---@param value any
---@return vector? point
---@return string? cause
function grid.read(value)
  if type(value) ~= "table" or #value ~= 2 or type(value[1]) ~= "number" or type(value[2]) ~= "number" then
    return nil, "expected a grid point such as [16, 18]"
  end
  local column, row = value[1], value[2]
  if column % 1 ~= 0 or row % 1 ~= 0 or column < 0 or column >= grid.COLUMNS or row < 0 or row >= grid.ROWS then
    local cause = "[%g, %g] is off the grid (expected whole numbers from [0, 0] to [%d, %d])"
    return nil, string.format(cause, column, row, grid.COLUMNS - 1, grid.ROWS - 1)
  end
  return vec(math.abs(column), math.abs(row))
end

return grid
