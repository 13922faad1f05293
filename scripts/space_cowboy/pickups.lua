-- Things on the lane that the pod collects by touching them. What one does is up to the mod that adds its kind.

local lane = require("lane")
local pod = require("pod")

local tuning = data.space_cowboy.pickups

local pickups = {}

local ONLY_PICKUPS = { layers = "pickup" }
local HEIGHT = 2.4

local box = {}

---@param section Section
---@param id string A key of `kinds`.
---@param x number
---@param along number
---@param height? number The kind's by default.
---@return Entity
function pickups.spawn(section, id, x, along, height)
  local kind = tuning.kinds[id] or error("data/pickups.json: kinds: there is no " .. tostring(id), 2)
  local entity = world.spawn({
    parent = section.entity,
    tags = { "pickup", "pickup:" .. id },
    position = vec(x, height or kind.height or HEIGHT, -along),
    collider = { shape = "ball", radius = kind.radius, layer = "pickup" },
  })
  world.spawn({ parent = entity, look = kind.look, spin = kind.spin })
  return entity
end

---@param section Section
function pickups.fill(section)
  for id, kind in pairs(tuning.kinds) do
    if random.chance(kind.chance) then
      local along = section.length * random.number(0.3, 0.9)
      pickups.spawn(section, id, lane.at(section, along), along)
    end
  end
end

---@param entity Entity
---@return string?
local function kind_of(entity)
  for id in pairs(tuning.kinds) do
    if entity:has_tag("pickup:" .. id) then
      return id
    end
  end
  return nil
end

--- Takes all that the pod touches as it moves, relative to the track.
---@param from vector
---@param motion vector
function pickups.collect(from, motion)
  if not next(tuning.kinds) then
    return
  end
  local size = data.space_cowboy.pod.hit_box
  box.position, box.size = from, vec(size[1] * pod.handling.reach, size[2], size[3])
  local touched = physics.sweep(box, motion, ONLY_PICKUPS)
  while touched do
    local id, position = kind_of(touched), touched:to_world()
    touched:destroy()
    events.emit("space_cowboy.picked_up", id, position)
    touched = physics.sweep(box, motion, ONLY_PICKUPS)
  end
end

return pickups
