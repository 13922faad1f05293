-- A crash breaks the pod into tumbling parts, with a moment of slow motion.

local animation = require("animation")
local pod = require("pod")

local tuning = data.space_cowboy.crash

local wreckage = {}

---@param most number
---@return vector
local function jitter(most)
  return vec(random.number(-1, 1, "crash"), random.number(-1, 1, "crash"), random.number(-1, 1, "crash")) * most
end

local function end_slow_motion()
  world.set_speed(1)
end

---@param speed number
function wreckage.scatter(speed)
  physics.configure({ substeps = tuning.substeps })
  local carried = vec(0, tuning.lift, -math.min(speed * tuning.carried_speed, tuning.max_carried_speed))
  local back_to_impact = pod.position - pod.entity:position()
  for _, part in ipairs(animation.parts) do
    world.spawn({
      tags = "debris",
      position = part.entity:to_world() + back_to_impact,
      rotation = part.entity:world_rotation(),
      velocity = carried + jitter(tuning.scatter),
      spin = jitter(tuning.spin),
      look = part.design.look or { model = part.design.model },
      emitter = part.flame and tuning.smoke,
      body = tuning.body,
      collider = { size = part.design.size, bounce = tuning.bounce, layer = "debris", hits = { "ground", "obstacle" } },
    })
  end
  pod.entity:destroy()

  for _, burst in ipairs(tuning.bursts) do
    local placed = table.clone(burst)
    placed.position = pod.position
    particles.emit(placed)
  end
  world.set_speed(tuning.slow_motion)
  timer.after(tuning.slow_seconds, end_slow_motion)
end

return wreckage
