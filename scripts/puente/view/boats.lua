-- The boats, each drawn to fill its clearance. They wait upstream, small with distance, and grow as they come.

local boats = require("problems.boats")
local depth = require("view.depth")
local mesh = require("view.mesh")

local boat_view = {}

local FAR_SCALE, NEAR_SCALE, UPSTREAM = 0.55, 1.25, 0.4
local DARK, WHITE, RED, WINDOW, WOOD = "#2b3347", "#f6f1e6", "#b5322c", "#7fb8d6", "#6b4630"

---@type {entity: Entity, foot: vector}[]
local afloat = {}

---@param look Mesh
---@param half number Half of its length.
---@param deck number Its height.
---@param color Color
local function hull(look, half, deck, color)
  mesh.fan(look, color, { vec(-half * 0.88, -0.1), vec(half * 0.75, -0.1), vec(half, deck), vec(-half, deck) })
  mesh.fan(
    look,
    RED,
    { vec(-half * 0.88, -0.1), vec(half * 0.75, -0.1), vec(half * 0.8, 0.15), vec(-half * 0.9, 0.15) }
  )
  mesh.box(look, WHITE, -half, deck - 0.12, half, deck)
end

---@param look Mesh
---@param left number
---@param bottom number
---@param right number
---@param top number
local function cabin(look, left, bottom, right, top)
  mesh.box(look, WHITE, left, bottom, right, top)
  mesh.box(look, DARK, left - 0.1, top - 0.1, right + 0.1, top)
  local windows = math.max(1, math.floor((right - left) / 0.7))
  for window = 1, windows do
    local x = math.lerp(left, right, (window - 0.5) / windows)
    mesh.box(look, WINDOW, x - 0.2, math.lerp(bottom, top, 0.35), x + 0.2, math.lerp(bottom, top, 0.75))
  end
end

---@param look Mesh
---@param half number
---@param height number
local function steamer(look, half, height)
  local deck, storey = height * 0.26, height * 0.21
  local funnel, radius = -half * 0.3, math.min(0.5, half * 0.1)
  mesh.box(look, "#e0a526", funnel - radius, deck, funnel + radius, height)
  mesh.box(look, DARK, funnel - radius, height * 0.92, funnel + radius, height)
  mesh.box(look, WOOD, half * 0.68, deck, half * 0.68 + 0.08, height * 0.95)
  mesh.fan(
    look,
    RED,
    { vec(half * 0.68, height * 0.95), vec(half * 0.5, height * 0.89), vec(half * 0.68, height * 0.83) }
  )
  cabin(look, -half * 0.75, deck, half * 0.5, deck + storey)
  cabin(look, -half * 0.1, deck + storey, half * 0.35, deck + 2 * storey)
  hull(look, half, deck, DARK)
end

---@param look Mesh
---@param half number
---@param height number
local function yacht(look, half, height)
  local deck, mast = math.min(0.9, height * 0.2), half * 0.12
  local boom, head = deck + 0.45, height - 0.4
  mesh.box(look, WOOD, mast - 0.06, deck, mast + 0.06, height)
  mesh.fan(
    look,
    WHITE,
    { vec(-half, boom), vec(mast - 0.1, boom), vec(mast - 0.1, head), vec(-half * 0.6, head * 0.7) }
  )
  mesh.fan(look, "#e8734a", { vec(mast + 0.14, boom), vec(half, boom - 0.2), vec(mast + 0.14, head * 0.92) })
  mesh.fan(look, RED, { vec(mast, height), vec(mast - 0.8, height - 0.17), vec(mast, height - 0.34) })
  mesh.box(look, WOOD, -half, boom - 0.1, mast, boom)
  hull(look, half, deck, "#2456a6")
end

---@param level PuenteLevel
---@param progress number As in a `Passage`.
local function place(level, progress)
  local distance, gone = math.max(0, -progress), math.max(0, progress)
  local haze = draw.mix("#ffffff", level.theme.horizon, distance * 0.6)
  for _, boat in ipairs(afloat) do
    local z = gone > 0 and depth.BOAT_IN_FRONT or depth.BOAT
    boat.entity:set_position(boat.foot + vec(0, UPSTREAM * (distance * 0.9 - gone), z))
    boat.entity:set_scale(1 - (1 - FAR_SCALE) * distance + (NEAR_SCALE - 1) * gone)
    boat.entity:set_tint(draw.alpha(haze, 1 - gone * gone))
  end
end

---@param level PuenteLevel
function boat_view.spawn(level)
  afloat = {}
  for index, boat in ipairs(level.boats) do
    local room, look = boats.clearance(boat, level), mesh.new()
    local size = room.high - room.low
    local build = size.y > size.x and yacht or steamer
    build(look, size.x * 0.47, size.y - 0.15)
    local foot = vec((room.low.x + room.high.x) / 2, room.low.y)
    afloat[index] =
      { entity = world.spawn({ position = foot, tags = { "scenery", "boat" }, look = look }), foot = foot }
  end
  place(level, -1)
end

events.on("puente.stepped", function(trial)
  place(trial.level, trial.boats.progress)
end)

return boat_view
