-- A spatial grid of things that have `x` and `y`. It is filled anew in each frame, and makes no garbage.

local floor = math.floor

local Grid = {}
Grid.__index = Grid

function Grid.new(left, bottom, width, height, cell_size)
  local columns, rows = math.ceil(width / cell_size), math.ceil(height / cell_size)
  local grid = { left = left, bottom = bottom, cell_size = cell_size, columns = columns, rows = rows, cells = {} }
  for index = 1, columns * rows do
    grid.cells[index] = { count = 0 }
  end
  return setmetatable(grid, Grid)
end

function Grid:locate(x, y)
  local column = math.min(math.max(floor((x - self.left) / self.cell_size), 0), self.columns - 1)
  local row = math.min(math.max(floor((y - self.bottom) / self.cell_size), 0), self.rows - 1)
  return column, row
end

function Grid:fill(things)
  local cells = self.cells
  for index = 1, #cells do
    cells[index].count = 0
  end
  for index = 1, #things do
    local thing = things[index]
    local column, row = self:locate(thing.x, thing.y)
    local cell = cells[row * self.columns + column + 1]
    cell.count = cell.count + 1
    cell[cell.count] = thing
  end
end

--- Returns the nearest thing within the radius, or nil, and its distance.
function Grid:nearest(x, y, radius, exclude)
  local first_column, first_row = self:locate(x - radius, y - radius)
  local last_column, last_row = self:locate(x + radius, y + radius)
  local nearest, least = nil, radius * radius
  for row = first_row, last_row do
    for column = first_column, last_column do
      local cell = self.cells[row * self.columns + column + 1]
      for index = 1, cell.count do
        local thing = cell[index]
        local dx, dy = thing.x - x, thing.y - y
        local distance_squared = dx * dx + dy * dy
        if distance_squared <= least and thing ~= exclude then
          nearest, least = thing, distance_squared
        end
      end
    end
  end
  return nearest, math.sqrt(least)
end

return Grid
