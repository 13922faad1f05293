-- The pod is a rigid body that only forces move: hover, strafe, thrust, sway and drag.

local track = data.space_cowboy.track
local tuning = data.space_cowboy.pod

local pod = {
  ---@type Entity
  entity = nil,
  position = vec(0, 0, 0),
  velocity = vec(0, 0, 0),
  --- The controls: each is from -1 to 1, and in Classic a whole number.
  strafe = 0,
  thrust = 0,
  --- Factors on the data, for pods that handle differently. The lane is planned without them.
  handling = { strafe = 1, drag = 1, shave = 1, reach = 1 },
}

local DOWN, ONLY_GROUND = vec(0, -1, 0), { layers = "ground" }

local limits = { edge = "stop" }

function pod.spawn()
  -- A body that touches nothing gains nothing from substeps.
  physics.configure({ substeps = 1 })
  pod.position = vec(0, tuning.start_height, 0)
  pod.entity = world.spawn({
    tags = "pod",
    position = pod.position,
    body = { mass = tuning.mass, lock_rotation = true, can_sleep = false },
  })
end

--- Newtons upward: none at `hover_height`, and all of `hover_force` on the ground.
---@return number
function pod.hover_force()
  local ground, height = physics.raycast(pod.entity:position(), DOWN, tuning.hover_height, ONLY_GROUND)
  return ground and (1 - height / tuning.hover_height) * tuning.hover_force or 0
end

---@param axis integer
---@return number
local function sway(axis)
  return tuning.sway.acceleration[axis] * math.sin(2 * math.pi * tuning.sway.hertz[axis] * game.time())
end

--- Applies this tick's forces. Drag is one of them, rather than part of the body, so that an edit shows at once.
function pod.fly()
  local sideways = pod.strafe * tuning.strafe_acceleration * pod.handling.strafe
  local steering = vec(sideways, 0, -pod.thrust * tuning.thrust_acceleration)
  local acceleration = steering + vec(sway(1), sway(2), 0) - pod.entity:velocity() * (tuning.drag * pod.handling.drag)
  -- The body keeps the mass that it was spawned with, so the hover force is scaled to follow an edit of that too.
  pod.entity:apply_force((acceleration + vec(0, pod.hover_force() / tuning.mass, 0)) * pod.entity:mass())
end

--- Keeps the body within its limits after a step, and notes where it is.
function pod.follow_body()
  limits.min, limits.max = vec(-track.half_width, 0, -tuning.fore_limit), vec(track.half_width, 0, tuning.aft_limit)
  world.confine_all("pod", limits)
  pod.position, pod.velocity = pod.entity:position(), pod.entity:velocity()
end

return pod
