-- The ground in cross-section: beds of rock, stones, turf and the track.

local depth = require("view.depth")
local mesh = require("view.mesh")
local terrain = require("terrain")

local ground = {}

--- How far below the running surface each bed of rock ends.
local BEDS = { 1.5, 2.6, 4.3, 5.2, 7.4, 9, 11.5, 14.5, 90 }
local EXTENT, STONES, STEEPEST_TURF = 70, 150, 1.3

---@param level PuenteLevel
---@param below number Metres under the running surface.
---@return vector
local function rock_color(level, below)
  return vector.lerp(mesh.rgb(level.theme.rock), mesh.rgb(level.theme.deep_rock), math.clamp(below / 15, 0, 1))
end

---@param look Mesh
---@param level PuenteLevel
local function add_rock(look, level)
  local xs, tops = terrain.samples(level), {}
  for _, x in ipairs(xs) do
    tops[x] = terrain.height(level, x)
  end
  for bed, below in ipairs(BEDS) do
    local color = rock_color(level, BEDS[bed - 1] or 0) * (bed % 2 == 0 and 0.92 or 1)
    mesh.band(look, xs, function(x)
      local top = tops[x]
      tops[x] = math.min(top, level.surface - below + math.noise(x * 0.16, bed + 0.5) * 0.9)
      return top, tops[x], color, color * 0.96
    end)
  end
end

---@param layers Mesh[]
---@param level PuenteLevel
local function add_stones(layers, level)
  for stone = 1, STONES do
    local x, size = (stone / STONES - 0.5) * 90, 0.08 + 0.3 * mesh.scatter(stone, 3) ^ 3
    local cover = math.min(terrain.height(level, x - 0.5), terrain.height(level, x + 0.5))
    local middle, corners = vec(x, cover - 1.1 - 13 * mesh.scatter(stone, 2)), {}
    for corner = 1, 6 do
      local angle = corner + mesh.scatter(stone, corner) * 0.7
      corners[corner] = middle + vec(math.cos(angle) * 1.4, math.sin(angle)) * size
    end
    mesh.fan(
      mesh.section(layers, x),
      rock_color(level, level.surface - middle.y) * (stone % 2 == 0 and 0.8 or 1.13),
      corners
    )
  end
end

--- Turf on gentle slopes, and a shaded face on cliffs.
---@param layers Mesh[]
---@param level PuenteLevel
local function add_surface(layers, level)
  local grass = mesh.rgb(level.theme.grass)
  for x = -EXTENT, EXTENT do
    local a, b = vec(x, terrain.height(level, x)), vec(x + 1, terrain.height(level, x + 1))
    if math.abs(b.y - a.y) > STEEPEST_TURF then
      local inward, facets = vec(math.sign(b.y - a.y), 0), math.min(12, math.ceil(math.abs(b.y - a.y) / 1.4))
      for facet = 1, facets do
        local from, to = vector.lerp(a, b, (facet - 1) / facets), vector.lerp(a, b, facet / facets)
        local point = vector.lerp(from, to, 0.4) + inward * (0.3 + 0.45 * mesh.scatter(x, facet))
        mesh.fan(mesh.section(layers, x), "#1a102030", { from, to, point })
      end
    elseif math.min(a.y, b.y) > level.water then
      local thickness = terrain.has_track(level, x + 0.5) and 0.8 or 0.35
      for tuft = 0, 1 do
        local from, to, down = vector.lerp(a, b, tuft / 2), vector.lerp(a, b, (tuft + 1) / 2), vec(0, -thickness)
        local tip = (from + to) / 2 + down - vec(0, 0.22 * mesh.scatter(x, tuft))
        mesh.fan(mesh.section(layers, x), grass, { from, from + down, tip, to + down, to })
      end
    end
  end
end

--- Rail, sleepers and the bed that they lie on.
---@param layers Mesh[]
---@param level PuenteLevel
---@param from number
---@param to number
local function add_track(layers, level, from, to)
  local top, bed, sleepers = terrain.bank(level, from), mesh.new(), {}
  mesh.box(bed, "#8d8a88", from, top - 0.5, to, top - 0.12)
  mesh.box(bed, data.puente.view.outline_color, from, top - 0.12, to, top)
  table.insert(layers, bed)
  for x = from + 0.25, to, 0.5 do
    mesh.box(mesh.section(sleepers, x), "#4a352b", x - 0.12, top - 0.3, x + 0.12, top - 0.12)
  end
  for _, section in ipairs(sleepers) do
    table.insert(layers, section)
  end
end

---@param level PuenteLevel
function ground.spawn(level)
  local layers, from = { mesh.new() }, -EXTENT
  add_rock(layers[1], level)
  add_stones(layers, level)
  add_surface(layers, level)
  for x = -EXTENT, EXTENT do
    if x == EXTENT or not (terrain.has_track(level, x) and terrain.has_track(level, x + 1)) then
      if x > from then
        add_track(layers, level, from, x)
      end
      from = x + 1
    end
  end
  for _, sill in ipairs(terrain.sills(level)) do
    add_track(layers, level, sill.from, sill.to)
  end
  mesh.spawn(layers, depth.GROUND)
end

return ground
