-- The pod's body banks on a spring, its wings and engines turn with the controls, and loose parts lag behind.

local pod = require("pod")

local effects = data.space_cowboy.effects
local tuning = data.space_cowboy.animation

---@class Part
---@field entity Entity
---@field design table Its entry in data/parts.json.
---@field rest vector
---@field lag vector How far it is from `rest`.
---@field lag_velocity vector
---@field flame Entity?

local animation = {
  ---@type Part[]
  parts = {},
  --- Radians; positive leans left.
  bank = 0,
  wing_angle = 0,
  engine_angle = 0,
  --- What a boost adds to the flames' length, and a jump to the pod's pitch.
  flare = 0,
  climb = 0,
}

local DT = 1 / 60

---@type Entity
local frame = nil
local bank_speed, last_velocity = 0, vec(0, 0, 0)

--- What the pod is made of, in the form of data/parts.json. A part may have a `look` in place of its `model`.
---@type fun(): table<string, table>
local parts_rule = rules.define("parts", function()
  return data.space_cowboy.parts
end)

function animation.build()
  world.destroy_all("frame")
  frame = world.spawn({ parent = pod.entity, tags = "frame" })
  animation.parts = {}
  for id, design in pairs(parts_rule()) do
    local entity = world.spawn({
      parent = frame,
      tags = id,
      position = design.position,
      look = design.look or { model = design.model, shadow = false },
    })
    table.insert(animation.parts, {
      entity = entity,
      design = design,
      rest = entity:position(),
      lag = vector.zero,
      lag_velocity = vector.zero,
      flame = design.role == "engine" and world.spawn(effects.flame, { parent = entity }) or nil,
    })
  end
end

--- Turns at a steady rate toward the angle that a control asks for.
---@param angle number
---@param control number
---@param joint {max_degrees: number, degrees_per_second: number}
---@return number
local function turn(angle, control, joint)
  local most = math.rad(joint.degrees_per_second) * DT
  return angle + math.clamp(control * math.rad(joint.max_degrees) - angle, -most, most)
end

local function bank()
  local limit = math.rad(tuning.bank.max_degrees)
  local pull = (-pod.strafe * limit - animation.bank) * tuning.bank.stiffness
  bank_speed = bank_speed + (pull - bank_speed * tuning.bank.damping) * DT
  animation.bank = math.clamp(animation.bank + bank_speed * DT, -limit, limit)
  local pitch = animation.climb - animation.engine_angle * tuning.pitch_per_engine_turn
  frame:set_rotation(vec(pitch, animation.bank * tuning.yaw_per_bank, animation.bank))
end

---@param part Part
---@param jolt vector The change in the pod's velocity, which the part does not share at first.
local function swing(part, jolt)
  local spring, role = part.design.spring, part.design.role
  local pull = part.lag * -spring.stiffness - part.lag_velocity * spring.damping
  part.lag_velocity = part.lag_velocity + pull * DT - jolt * spring.lag
  local most = vec(tuning.max_lag, tuning.max_lag, tuning.max_lag)
  part.lag = vector.clamp(part.lag + part.lag_velocity * DT, -most, most)
  part.entity:set_position(part.rest + part.lag)

  local twist = part.lag.x * tuning.twist_per_lag
  if role == "wing" then
    part.entity:set_rotation(vec(0, twist, animation.wing_angle))
  elseif role == "engine" then
    part.entity:set_rotation(vec(-animation.engine_angle, twist, 0))
  else
    part.entity:set_rotation(vec(0, 0, -twist))
  end
end

function animation.step()
  bank()
  animation.wing_angle = turn(animation.wing_angle, -pod.strafe, tuning.wings)
  animation.engine_angle = turn(animation.engine_angle, pod.thrust, tuning.engines)

  local flame, velocity = tuning.flame, pod.entity:velocity()
  local flicker = game.reduced_motion() and 0 or flame.flicker * math.noise(game.time() * flame.flicker_hertz, 0.5)
  local flame_scale = vec(1, 1, flame.idle + flame.thrust * pod.thrust + animation.flare + flicker)
  for _, part in ipairs(animation.parts) do
    if part.design.spring then
      swing(part, velocity - last_velocity)
    end
    if part.flame then
      part.flame:set_scale(flame_scale)
    end
  end
  last_velocity = velocity
end

return animation
