-- The river: solid behind the bridge, and clear in front of what falls into it.

local depth = require("view.depth")
local mesh = require("view.mesh")
local terrain = require("terrain")

local water = {}

local GLINTS, DEEP = 22, 7

---@class Glint
---@field x number Where it appears.
---@field y number
---@field phase number
---@field brightness number

--- Those of the river that is in the world.
---@type Glint[]
local glints = {}

---@param level PuenteLevel
---@return Glint[]
local function scattered_glints(level)
  local west, east = terrain.gap(level)
  local scattered = {}
  for index = 1, GLINTS do
    local below = mesh.scatter(index, 6) ^ 2
    scattered[index] = {
      x = math.lerp(west, east, mesh.scatter(index, 7)),
      y = level.water + 0.2 - below * 1.8,
      phase = mesh.scatter(index, 5),
      brightness = 0.55 - 0.4 * below,
    }
  end
  return scattered
end

---@param level PuenteLevel
function water.spawn(level)
  local color, surface = level.theme.water, level.water
  local bright, dark = draw.mix(color, level.theme.horizon, 0.6), draw.mix(color, level.theme.deep_rock, 0.65)
  local behind, in_front, shores = mesh.new(), mesh.new(), { -130, 130 }
  mesh.band(behind, shores, function()
    return surface + 0.5, surface, bright, draw.mix(color, bright, 0.4)
  end)
  mesh.band(in_front, terrain.samples(level), function(x)
    local bed = math.min(terrain.height(level, x), surface)
    return surface, bed, draw.alpha(color, 0.8), draw.alpha(draw.mix(color, dark, (surface - bed) / DEEP), 0.95)
  end)
  mesh.band(behind, terrain.samples(level), function(x)
    return surface, terrain.height(level, x), color, color
  end)
  mesh.spawn({ behind }, depth.RIVER)
  mesh.spawn({ in_front }, depth.WATER)
  glints = scattered_glints(level)
end

function water.draw()
  local time, white = game.time(), { 1, 1, 1, 1 }
  draw.in_world(depth.WATER + 0.1)
  for _, glint in ipairs(glints) do
    local age = (time * 0.25 + glint.phase) % 1
    local shine = math.sin(age * math.pi)
    local x, half = glint.x + age * 0.8, 0.2 + 0.4 * shine
    white[4] = shine * glint.brightness
    draw.line(x - half, glint.y, x + half, glint.y, white, 0.06)
  end
  draw.on_screen()
end

return water
