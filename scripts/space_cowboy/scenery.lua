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

local function light()
  local environment = table.clone(tuning.environment)
  for field, value in pairs(regions.get(scenery.region).environment or {}) do
    environment[field] = value
  end
  set_environment(environment)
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
    world.spawn({ tags = "scenery", look = look })
  end
end

---@param section Section
function scenery.dress(section)
  local widening = data.space_cowboy.track.half_width / tuning.canyon_half_width
  local region = regions.get(section.region)
  world.spawn({
    parent = section.entity,
    tags = "canyon",
    scale = vec(widening, 1, section.length / tuning.canyon_length),
    look = {
      { model = random.choice(region.canyons or tuning.canyons), color = region.canyon_color, shadow = false },
      tuning.beacons,
    },
  })
  world.spawn(
    tuning.gate,
    { parent = section.entity, position = vec(0, 0, -section.length), scale = vec(widening, 1, 1) }
  )
end

return scenery
