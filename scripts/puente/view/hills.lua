-- Mountains and wooded hills, paler with distance, which slide past each other as the camera moves.

local depth = require("view.depth")
local mesh = require("view.mesh")
local themes = require("view.themes")

local hills = {}

local EXTENT = 70
--- The height of the view at which the peaks are drawn unscaled.
local TRUE_SIZE_AT = 30

--- `follow` is the share of the camera's movement that a range goes along with.
local PEAKS = {
  { follow = 0.7, spacing = 8, height = 5.5, variety = 4.5, haze = 0.35 },
  { follow = 0.55, spacing = 11, height = 3, variety = 3.5, haze = 0.05 },
}
local RIDGES = {
  { follow = 0.35, height = 2.6, valley = 22, haze = 0.5, tree = 0.9 },
  { follow = 0.15, height = 1.2, valley = 15, haze = 0.2, tree = 1.5 },
}

---@alias Range {entity: Entity, follow: number, horizon: number?}

---@type Range[]
local ranges = {}

---@param level PuenteLevel
---@param range table
---@param salt number
---@return Mesh[]
local function ridge(level, range, salt)
  local layers, slope, xs, haze = {}, mesh.new(), {}, mesh.rgb(level.theme.horizon)
  local color = vector.lerp(mesh.rgb(level.theme.hills), haze, range.haze)
  local misty = vector.lerp(color, haze, 0.45)
  local has_conifers = (level.theme.plants or "conifers") == "conifers"
  local function crest(x)
    local side = math.min(1, math.abs(x + 3 - 2 * salt) / range.valley)
    local summit = level.surface + range.height + 3 * math.noise(x * 0.07, salt + 0.5)
    return math.lerp(level.water + 2 * range.follow, summit, side * side * (3 - 2 * side))
      + 0.8 * math.noise(x * 0.3, salt + 7.5)
  end
  for place = -EXTENT, EXTENT, range.tree * 0.5 do
    if math.noise(place * 0.13, salt + 3.5) + mesh.scatter(place, salt) * 0.5 > 1.2 - (level.theme.woods or 1) then
      local height = range.tree * (0.7 + 0.6 * mesh.scatter(place, salt + 1))
      local foot, half = vec(place, crest(place) - 0.45), vec(height * 0.27, 0)
      if has_conifers then
        mesh.fan(mesh.section(layers, place), color * 0.94, { foot - half, foot + half, foot + vec(0, height) })
      else
        mesh.oval(mesh.section(layers, place), color * 0.94, foot + vec(0, 0.45), vec(0.4, 0.36) * height)
      end
    end
  end
  for x = -EXTENT, EXTENT, 1.25 do
    table.insert(xs, x)
  end
  mesh.band(slope, xs, function(x)
    return crest(x), level.water - 0.5, color, misty
  end)
  table.insert(layers, slope)
  return layers
end

---@param layers Mesh[]
---@param follow number
---@param horizon number?
local function add(layers, follow, horizon)
  table.insert(ranges, { entity = mesh.spawn(layers, depth.RANGES + #ranges), follow = follow, horizon = horizon })
end

--- Far peaks also keep much of their size on screen, whatever the zoom.
---@param range Range
---@param middle vector Of the view.
---@param shown number The view's height.
---@return vector position
---@return number scale
local function placement(range, middle, shown)
  local scale = range.horizon and math.lerp(1, shown / TRUE_SIZE_AT, range.follow) or 1
  return vec(middle.x * range.follow, (range.horizon or 0) * (1 - scale), range.entity:position().z), scale
end

---@param level PuenteLevel
function hills.spawn(level)
  scene.set({ background = level.theme.horizon })
  ranges = {}
  for index, range in ipairs(PEAKS) do
    add(themes.skyline(level.theme)(level, range, index * 3), range.follow, level.surface)
  end
  for index, range in ipairs(RIDGES) do
    add(ridge(level, range, index), range.follow)
  end
  hills.follow_camera()
  for _, range in ipairs(ranges) do
    range.entity:teleport(range.entity:position())
  end
end

function hills.follow_camera()
  local middle = camera.position()
  local shown = 2 * (camera.to_world(vector.zero).y - middle.y)
  for _, range in ipairs(ranges) do
    local position, scale = placement(range, middle, shown)
    range.entity:set_position(position)
    range.entity:set_scale(scale)
  end
end

return hills
