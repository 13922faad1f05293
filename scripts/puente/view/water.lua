-- The river: solid behind the bridge, and clear in front of what falls into it.

local depth = require("view.depth")
local mesh = require("view.mesh")
local terrain = require("terrain")

local water = {}

local GLINTS, DEEP = 22, 7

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
end

---@param level PuenteLevel
function water.draw(level)
  local west, east = terrain.gap(level)
  draw.in_world(depth.WATER + 0.1)
  for glint = 1, GLINTS do
    local age = (game.time() * 0.25 + mesh.scatter(glint, 5)) % 1
    local below, shine = mesh.scatter(glint, 6) ^ 2, math.sin(age * math.pi)
    local x = math.lerp(west, east, mesh.scatter(glint, 7)) + age * 0.8
    local y, half = level.water + 0.2 - below * 1.8, 0.2 + 0.4 * shine
    draw.line(x - half, y, x + half, y, { 1, 1, 1, shine * (0.55 - 0.4 * below) }, 0.06)
  end
  draw.on_screen()
end

return water
