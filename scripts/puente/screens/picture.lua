-- A small picture of a level, with a bridge on it.

local grid = require("grid")
local materials = require("materials")
local terrain = require("terrain")
local viewport = require("view.viewport")

local picture = {}

local style = data.puente.view
local MARGIN, SAMPLES = vec(5, 1.5), 64
local PIER_COLOR = "#b3ada2"

---@alias Placing fun(position: vector): vector From the world to the canvas, kept inside the picture.

---@param place Placing
---@param low vector In the world.
---@param high vector
---@param color Color
---@param fill FillStyle?
local function box(place, low, high, color, fill)
  local bottom_left, top_right = place(low), place(high)
  draw.rect(bottom_left.x, top_right.y, top_right.x - bottom_left.x, bottom_left.y - top_right.y, color, fill)
end

---@param level PuenteLevel
---@param place Placing
local function draw_problems(level, place)
  for _, zone in ipairs(level.zones) do
    box(place, grid.to_world(zone.low), grid.to_world(zone.high), draw.alpha(style.fault_color, 0.3))
  end
  for _, boat in ipairs(level.boats) do
    local west, east = grid.to_world(vec(boat.left, boat.top)), grid.to_world(vec(boat.right, boat.top))
    local middle, deck = (west.x + east.x) / 2, math.min(level.water + 0.9, west.y)
    draw.polygon({ place(vec(middle, west.y)), place(vec(middle, deck)), place(vec(east.x, deck)) }, "#fffbe8")
    box(place, vec(west.x, level.water), vec(east.x, deck), "#9c2f35")
  end
end

---@param level PuenteLevel
---@param place Placing
---@param west number
---@param east number
local function draw_ground(level, place, west, east)
  local outline, step = { place(vec(east, -math.huge)), place(vec(west, -math.huge)) }, (east - west) / SAMPLES
  for sample = 0, SAMPLES do
    local x = west + sample * step
    local at = place(vec(x, terrain.height(level, x)))
    table.insert(outline, vec(at.x, math.min(at.y, outline[1].y - 1)))
  end
  draw.polygon(outline, level.theme.rock, { fade = level.theme.deep_rock })
  for sample = 1, SAMPLES do
    local from, to = outline[sample + 2], outline[sample + 3]
    if terrain.has_track(level, west + (sample - 1) * step) and terrain.has_track(level, west + sample * step) then
      draw.line(from.x, from.y + 1, to.x, to.y + 1, level.theme.grass, 2.5)
    end
  end
end

--- They go behind the ground, which hides those of the anchors that are set in a cliff.
---@param level PuenteLevel
---@param place Placing
local function draw_piers(level, place)
  for _, anchor in ipairs(level.anchors) do
    local top = grid.to_world(anchor)
    box(place, vec(top.x - 0.4, -math.huge), top + vec(0.4, 0), PIER_COLOR)
  end
end

---@param beams Beam[]
---@param place Placing
local function draw_bridge(beams, place)
  for pass = 1, 2 do
    for _, beam in ipairs(beams) do
      local from, to = place(grid.to_world(beam.from)), place(grid.to_world(beam.to))
      local material = materials.get(beam.material)
      local width = material.slack and 0.6 or 1.3
      if pass == 1 then
        draw.line(from.x, from.y, to.x, to.y, style.outline_color, width + 1.4)
      else
        draw.line(from.x, from.y, to.x, to.y, material.color, width)
      end
    end
  end
end

---@param level PuenteLevel
---@param beams Beam[]?
---@param x number
---@param y number
---@param width number
---@param height number
function picture.draw(level, beams, x, y, width, height)
  local low, high = viewport.bounds(level, beams or {})
  local size, middle = high - low + 2 * MARGIN, (low + high) / 2
  local scale, corner = math.min(width / size.x, height / size.y), vec(x, y)
  local function place(position)
    local across = width / 2 + (position.x - middle.x) * scale
    local down = height / 2 - (position.y - middle.y) * scale
    return corner + vec(math.clamp(across, 0, width), math.clamp(down, 0, height))
  end
  local west, east = middle.x - width / 2 / scale, middle.x + width / 2 / scale
  draw.rect(x, y, width, height, level.theme.sky, { fade = level.theme.horizon })
  draw_problems(level, place)
  draw_piers(level, place)
  box(place, vec(west, -math.huge), vec(east, level.water), level.theme.water)
  draw_ground(level, place, west, east)
  draw_bridge(beams or {}, place)
  for _, anchor in ipairs(level.anchors) do
    local at = place(grid.to_world(anchor))
    draw.circle(at.x, at.y, 3.5, style.outline_color)
    draw.circle(at.x, at.y, 2.5, style.anchor_color)
  end
end

return picture
