-- What grows on the banks. A theme's `plants` names one of these. Each is lit from the right.

local mesh = require("view.mesh")

---@type table<string, fun(into: Mesh, foot: vector, height: number, color: vector)>
local plants = {}

local BARK = vec(0.36, 0.26, 0.2)

---@param color vector
---@return vector
local function lit(color)
  return vector.lerp(color, vector.one, 0.07)
end

---@param into Mesh
---@param color Color
---@param from vector
---@param to vector
---@param half_width number
local function limb(into, color, from, to, half_width)
  local along = vector.normalize(to - from)
  local side = vec(-along.y, along.x) * half_width
  mesh.fan(into, color, { from - side, to - side * 0.6, to + side * 0.6, from + side })
end

function plants.conifers(into, foot, height, color)
  mesh.box(into, color * 0.7, foot.x - height * 0.03, foot.y - 0.4, foot.x + height * 0.03, foot.y + height * 0.2)
  for tier = 0, 2 do
    local base, half = foot + vec(0, height * (0.14 + 0.23 * tier)), vec(height * (0.24 - 0.055 * tier), 0)
    local tip = base + vec(0, height * 0.42)
    mesh.fan(into, color, { base - half, base + half, tip })
    mesh.fan(into, lit(color), { base, base + half, tip })
  end
end

function plants.oaks(into, foot, height, color)
  limb(into, BARK, foot - vec(0, 0.4), foot + vec(0, height * 0.5), height * 0.05)
  mesh.oval(into, color * 0.9, foot + vec(-0.17, 0.5) * height, vec(0.22, 0.19) * height)
  mesh.oval(into, color, foot + vec(0, 0.68) * height, vec(0.25, 0.23) * height)
  mesh.oval(into, lit(color), foot + vec(0.17, 0.52) * height, vec(0.21, 0.19) * height)
end

function plants.cacti(into, foot, height, color)
  local radius = height * 0.05
  local function stem(shade, base, length)
    mesh.box(into, shade, base.x - radius, base.y - radius, base.x + radius, base.y + length)
    mesh.oval(into, shade, base + vec(0, length), vec(radius, radius))
  end
  for side = -1, 1, 2 do
    local elbow, shade = foot + vec(side * 0.15, 0.3 + side * 0.06) * height, side > 0 and lit(color) or color * 0.9
    mesh.box(into, shade, math.min(foot.x, elbow.x), elbow.y - radius, math.max(foot.x, elbow.x), elbow.y + radius)
    stem(shade, elbow, height * 0.2)
  end
  stem(color, foot, height * 0.68)
end

function plants.palms(into, foot, height, color)
  local lean = (mesh.scatter(foot.x, 1) - 0.5) * height * 0.4
  local bend, crown = foot + vec(lean * 0.3, height * 0.5), foot + vec(lean, height * 0.95)
  limb(into, BARK * 1.4, foot - vec(0, 0.4), bend, height * 0.04)
  limb(into, BARK * 1.4, bend, crown, height * 0.026)
  for frond = 0, 5 do
    local angle = frond * 0.72 - 0.23
    local reach = vec(math.cos(angle), math.sin(angle) * 0.7) * height * 0.36
    local outline = { crown, crown + reach * 0.55 + vec(0, height * 0.09), crown + reach - vec(0, height * 0.07) }
    mesh.fan(into, frond < 3 and lit(color) or color, outline)
  end
end

function plants.snags(into, foot, height, color)
  limb(into, color, foot - vec(0, 0.4), foot + vec(0.03, 0.8) * height, height * 0.035)
  for branch = 1, 3 do
    local fork, side = foot + vec(0, height * (0.16 + 0.15 * branch)), branch % 2 * 2 - 1
    limb(into, color, fork, fork + vec(side * (0.24 - 0.04 * branch), 0.2) * height, height * 0.018)
  end
end

function plants.poplars(into, foot, height, color)
  limb(into, color * 0.7, foot - vec(0, 0.4), foot + vec(0, height * 0.3), height * 0.03)
  mesh.oval(into, color, foot + vec(0, 0.6) * height, vec(0.12, 0.46) * height)
  mesh.oval(into, lit(color), foot + vec(0.04, 0.56) * height, vec(0.07, 0.34) * height)
end

return plants
