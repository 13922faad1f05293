-- The camera trails the pod, widens with speed, kicks at gates and shakes. Reduced motion keeps it calm.

local animation = require("animation")
local pod = require("pod")
local run = require("run")

local tuning = data.space_cowboy.camera

local chase = {}

local position, target, fov = vec(0, 0, 0), vec(0, 0, 0), 1
local kick, shake, roll = 0, 0, 0
local view = {}

--- What to pass to `camera.set`. A wrapper may change the table that it is given.
---@type fun(view: table, phase: string): table
local camera_rule = rules.define("camera", function(chase_view)
  return chase_view
end)

---@param list number[]
---@return vector
local function point(list)
  return vec(list[1], list[2], list[3])
end

--- Where the camera wants to be, what it wants to look at, and how eagerly.
---@return vector position
---@return vector target
---@return number rate
local function goal()
  local shot = tuning.shots[run.phase]
  local anchor = pod.position * point(shot.follow)
  return anchor + point(shot.offset), anchor + point(shot.aim), shot.rate
end

---@return number
local function wanted_fov()
  local lens = tuning.fov
  if run.phase ~= "flying" or game.reduced_motion() then
    return lens.slow
  end
  return math.lerp(lens.slow, lens.fast, math.clamp(run.speed() / lens.fast_speed, 0, 1))
    + lens.thrust * pod.thrust
    + kick
end

---@return vector
local function tremor()
  local shaking = tuning.shake
  local rumble = run.phase == "flying" and math.min(run.speed() * shaking.per_speed, shaking.max_rumble) or 0
  local time = game.time() * shaking.hertz
  return vec(math.noise(time, 0.5), math.noise(time, 7.5), 0) * (shake + rumble)
end

function chase.start()
  position, target = goal()
  fov = wanted_fov()
  local first = table.clone(camera_rule({ position = position, target = target, fov = fov, roll = 0 }, run.phase))
  first.cut = true
  camera.set(first)
end

---@param dt number
function chase.update(dt)
  local wanted_position, wanted_target, rate = goal()
  local share, calm = math.min(1, rate * dt), game.reduced_motion()
  position, target = vector.lerp(position, wanted_position, share), vector.lerp(target, wanted_target, share)
  fov = math.lerp(fov, wanted_fov(), math.min(1, tuning.fov.rate * dt))
  roll = math.lerp(roll, run.phase == "flying" and animation.bank * tuning.roll_per_bank or 0, share)
  local fade = 1 - math.min(1, tuning.settle_rate * dt)
  kick, shake = kick * fade, shake * fade

  view.position, view.target = calm and position or position + tremor(), target
  view.fov, view.roll = fov, calm and 0 or roll
  camera.set(camera_rule(view, run.phase))
end

events.on("space_cowboy.section", function()
  kick = tuning.fov.gate_kick
end)

events.on("space_cowboy.close_shave", function()
  shake = tuning.shake.close_shave
end)

events.on("space_cowboy.crashed", function()
  shake = tuning.shake.crash
end)

return chase
