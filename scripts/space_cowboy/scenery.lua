-- The sky, the ground, and the canyon that each section carries.

local changes = require("lib.changes")

local tuning = data.space_cowboy.scenery

local scenery = {}

local set_environment = changes.only(scene.set)

function scenery.build()
  set_environment(tuning.environment)
  world.destroy_all("scenery")
  world.spawn(tuning.ground, { tags = "scenery" })
  for _, look in pairs(tuning.sky) do
    world.spawn({ tags = "scenery", look = look })
  end
end

---@param section Section
function scenery.dress(section)
  local widening = data.space_cowboy.track.half_width / tuning.canyon_half_width
  world.spawn({
    parent = section.entity,
    tags = "canyon",
    scale = vec(widening, 1, section.length / tuning.canyon_length),
    look = { { model = random.choice(tuning.canyons), shadow = false }, tuning.beacons },
  })
  world.spawn(
    tuning.gate,
    { parent = section.entity, position = vec(0, 0, -section.length), scale = vec(widening, 1, 1) }
  )
end

return scenery
