-- What stands on the ground: the anchors and their masonry, trees, and the station at the goal.

local depth = require("view.depth")
local grid = require("grid")
local mesh = require("view.mesh")
local terrain = require("terrain")
local themes = require("view.themes")

local trackside = {}

local style = data.puente.view
local STONE, COURSE = vec(0.76, 0.73, 0.68), 0.5
--- An anchor this close to a cliff is set into it; any other stands on a pier.
local CORBEL_REACH = 1.5

---@param look Mesh
---@param left number
---@param bottom number
---@param right number
---@param top number
local function masonry(look, left, bottom, right, top)
  local courses = math.round((top - bottom) / COURSE)
  mesh.box(look, STONE * 0.6, left, top - courses * COURSE, right, top)
  for course = 0, courses - 1 do
    local y, joint = top - course * COURSE, math.lerp(left, right, course % 2 == 0 and 0.38 or 0.62)
    mesh.box(look, STONE * (0.8 + 0.1 * mesh.scatter(y, left)), left, y - COURSE + 0.04, joint - 0.02, y)
    mesh.box(look, STONE * (0.92 + 0.1 * mesh.scatter(y, right)), joint + 0.02, y - COURSE + 0.04, right, y)
  end
end

---@param look Mesh
---@param level PuenteLevel
---@param at vector
local function add_footing(look, level, at)
  for direction = -1, 1, 2 do
    if terrain.height(level, at.x + direction * CORBEL_REACH) >= at.y then
      local near, far = at.x - direction * 0.35, at.x + direction * CORBEL_REACH
      masonry(look, math.min(near, far), at.y - 0.85, math.max(near, far), at.y + 0.15)
      return
    end
  end
  local foot = math.min(terrain.height(level, at.x - 0.6), terrain.height(level, at.x + 0.6))
  masonry(look, at.x - 0.5, math.max(foot, at.y - 60) - 1, at.x + 0.5, at.y - 0.2)
  mesh.box(look, STONE * 1.1, at.x - 0.68, at.y - 0.35, at.x + 0.68, at.y - 0.05)
end

---@param layers Mesh[]
---@param level PuenteLevel
local function add_trees(layers, level)
  local color, west, east = mesh.rgb(level.theme.trees), terrain.gap(level)
  local plant = themes.plant(level.theme)
  for place = -70, 70, 1.3 do
    local x = place + mesh.scatter(place, 1)
    local clear = x > west - 3 and x < east + 3 or math.abs(x - data.puente.rules.goal_x - 3) < 4
    if not clear and mesh.scatter(place, 2) > 0.5 then
      local height, shade = 2.4 + 2.4 * mesh.scatter(place, 3), 0.9 + 0.3 * mesh.scatter(place, 4)
      plant(mesh.section(layers, x), vec(x, terrain.height(level, x)), height, color * shade)
    end
  end
end

---@param level PuenteLevel
function trackside.spawn(level)
  local layers = {}
  add_trees(layers, level)
  for _, anchor in ipairs(level.anchors) do
    table.insert(layers, mesh.new())
    add_footing(layers[#layers], level, grid.to_world(anchor))
    world.spawn({
      position = grid.to_world(anchor) + vec(0, 0, depth.ANCHORS),
      tags = "scenery",
      look = {
        { shape = "ball", radius = 0.33, color = style.outline_color },
        { shape = "ball", radius = 0.26, color = style.anchor_color },
        { shape = "ball", radius = 0.08, color = style.outline_color },
      },
    })
  end
  mesh.spawn(layers, depth.TRACKSIDE)
  local goal = data.puente.rules.goal_x
  world.spawn(data.puente.station, {
    position = vec(goal, terrain.height(level, goal), depth.TRACKSIDE + 0.5),
    tags = "scenery",
  })
end

return trackside
