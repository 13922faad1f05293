-- The grid as it is drawn, and lines and boxes between its points.

local depth = require("view.depth")
local grid = require("grid")
local road = require("road")
local terrain = require("terrain")

local paper = {}

--- Call it after `draw.in_world`.
---@param from vector A grid point.
---@param to vector
---@param color Color
---@param width number
function paper.line(from, to, color, width)
  local a, b = grid.to_world(from), grid.to_world(to)
  draw.line(a.x, a.y, b.x, b.y, color, width)
end

--- The box that a drag spans, with a margin around its points.
---@param corner vector A grid point.
---@param opposite vector
---@param color Color
function paper.box(corner, opposite, color)
  local margin = vec(0.25, 0.25)
  local low, size = grid.to_world(vector.min(corner, opposite)) - margin, vector.abs(opposite - corner) + 2 * margin
  draw.in_world(depth.MARKS)
  draw.rect(low.x, low.y, size.x, size.y, draw.alpha(color, 0.18))
  draw.rect(low.x, low.y, size.x, size.y, color, { outline = 0.06 })
  draw.on_screen()
end

---@param level PuenteLevel
function paper.draw(level)
  draw.in_world(depth.GRID)
  for column = 0, grid.COLUMNS - 1 do
    paper.line(vec(column, 0), vec(column, grid.ROWS - 1), level.theme.grid, 0.04)
  end
  for row = 0, grid.ROWS - 1 do
    paper.line(vec(0, row), vec(grid.COLUMNS - 1, row), level.theme.grid, 0.04)
  end
  local west, east = terrain.gap(level)
  local below_rails = data.puente.physics.road_radius
  for x = west + 1, east - 1 do
    local from, to = road.surface(level, x - 0.25) - below_rails, road.surface(level, x + 0.25) - below_rails
    draw.line(x - 0.25, from, x + 0.25, to, "#1b2130b0", 0.1)
  end
  -- A slope passes between the grid's points, so those that count as road are marked.
  if level.ramp then
    for column = level.ramp.from.x, level.ramp.to.x do
      local at = grid.to_world(vec(column, road.row(level, column)))
      draw.circle(at.x, at.y, 0.15, "#1b2130b0")
      draw.circle(at.x, at.y, 0.08, "#ffffff")
    end
  end
  draw.on_screen()
end

return paper
