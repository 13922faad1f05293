-- Obstacles get a random kind, size, turn and place. One that finds no free place in ten tries is dropped.

local lane = require("lane")
local movers = require("movers")
local regions = require("regions")

local track = data.space_cowboy.track
local tuning = data.space_cowboy.obstacles

local obstacles = {}

local ONLY_OBSTACLES = { layers = "obstacle" }

--- A key of `kinds`, by weight; nil for no obstacle.
---@param section Section
---@return string?
local function obstacle_kind(section)
  local weights = regions.get(section.region).obstacle_weights
  local total, chosen = 0, nil
  for id, kind in pairs(tuning.kinds) do
    total = total + (weights and weights[id] or kind.weight)
  end
  local roll = random.number(0, total)
  for id, kind in pairs(tuning.kinds) do
    local weight = weights and weights[id] or kind.weight
    if roll >= 0 and weight > 0 then
      roll, chosen = roll - weight, id
    end
  end
  return chosen
end
local obstacle_kind_rule = rules.define("obstacle_kind", obstacle_kind)

--- A place to try. It reaches past the pod's limits, so that an edge is no refuge.
---@param section Section
---@param radius number
---@return number x
---@return number along
local function place_obstacle(section, radius)
  local reach = track.half_width + radius / 2
  return random.number(-reach, reach), random.number(radius, section.length - radius)
end
local place_obstacle_rule = rules.define("place_obstacle", place_obstacle)

---@param section Section
---@param x number
---@param along number
---@param radius number
---@return boolean
local function obstacle_fits(section, x, along, radius)
  if not lane.is_clear_of(section, x, along, radius) then
    return false
  end
  local centre = section.entity:to_world(vec(x, radius / 2, -along))
  return #physics.overlap({ shape = "ball", radius = radius + tuning.spacing, position = centre }, ONLY_OBSTACLES) == 0
end
local obstacle_fits_rule = rules.define("obstacle_fits", obstacle_fits)

---@param section Section
---@param id string
local function add(section, id)
  local kind = tuning.kinds[id] or error("data/obstacles.json: kinds: there is no " .. tostring(id), 0)
  local scale = random.number(kind.min_scale, kind.max_scale)
  -- One that moves needs all its range to be free.
  local radius = kind.radius * scale + (kind.motion and kind.motion.reach or 0)
  local clear_start = math.max(track.clear_start_length, track.start_speed * track.clear_start_seconds)
  for _ = 1, tuning.tries do
    local x, along = place_obstacle_rule(section, radius)
    if section.start + along < clear_start then
      return
    elseif obstacle_fits_rule(section, x, along, radius) then
      local entity = world.spawn({
        parent = section.entity,
        tags = { "obstacle", id },
        position = vec(x, 0, -along),
        rotation = vec(0, random.number(0, 2 * math.pi), 0),
        scale = scale,
        look = kind.look,
        collider = kind.collider,
      })
      if kind.motion then
        movers.add(entity, id)
      end
      events.emit("space_cowboy.obstacle_placed", entity, id, section)
      return
    end
  end
end

---@param section Section
function obstacles.fill(section)
  for _ = 1, section.obstacles do
    local id = obstacle_kind_rule(section)
    if id then
      add(section, id)
    end
  end
end

return obstacles
