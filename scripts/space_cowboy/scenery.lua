-- The sky, the ground, and the canyon that each section carries.

local changes = require("lib.changes")
local regions = require("regions")

local tuning = data.space_cowboy.scenery

local scenery = {
  --- The id of the region that the pod is in.
  ---@type string?
  region = nil,
}

local set_environment = changes.only(scene.set)

---@param region string?
---@return table
function scenery.environment(region)
  local environment = table.clone(tuning.environment)
  for field, value in pairs(regions.get(region).environment or {}) do
    environment[field] = value or nil
  end
  return environment
end

local function light()
  set_environment(scenery.environment(scenery.region))
end

---@param section Section The one that the pod is in.
function scenery.enter(section)
  if section.region ~= scenery.region then
    scenery.region = section.region
    light()
    events.emit("space_cowboy.region_entered", section.region)
  end
end

function scenery.build()
  light()
  world.destroy_all("scenery")
  world.spawn(tuning.ground, { tags = "scenery" })
  for _, look in pairs(tuning.sky) do
    world.spawn({ tags = { "scenery", "planet" }, look = look })
  end
end

---@param section Section
function scenery.dress(section)
  local widening = data.space_cowboy.track.half_width / tuning.canyon_half_width
  local region = regions.get(section.region)
  local tiles = section.tiles or 1
  local length = section.length / tiles
  for tile = 1, tiles do
    -- Every other tile lies the other way round, so that one model does not look like a repeat.
    local is_turned = section.tiles ~= nil and (section.index + tile) % 2 == 1
    world.spawn({
      parent = section.entity,
      tags = "canyon",
      position = vec(0, 0, -length * (is_turned and tile or tile - 1)),
      rotation = vec(0, is_turned and math.pi or 0, 0),
      scale = vec(widening, 1, length / tuning.canyon_length),
      look = {
        { model = random.choice(region.canyons or tuning.canyons), color = region.canyon_color, shadow = false },
        region.beacons or tuning.beacons,
      },
    })
  end
  if section.opens_region and region.entrance then
    world.spawn({ parent = section.entity, scale = vec(widening, 1, 1), look = region.entrance })
  end
  world.spawn(
    tuning.gate,
    { parent = section.entity, position = vec(0, 0, -section.length), scale = vec(widening, 1, 1) }
  )
end

return scenery
