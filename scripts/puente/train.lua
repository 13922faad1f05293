-- The train: cars on driven wheels, coupled by springs.

local depth = require("view.depth")
local terrain = require("terrain")

local train = {}

local gear = data.puente.running_gear

---@class TrainPlan
---@field speed number
---@field cars {kind: string, mass: number}[] From the front. A `kind` is an id in `data/cars.json`.

---@class Train
---@field speed number
---@field cars Entity[]
---@field axles Entity[]

--- Returns a new table each time, so a wrapper may change it.
---@type fun(level: PuenteLevel): TrainPlan
train.plan = rules.define("train", function(level)
  local chosen, cars = data.puente.trains[level.train], {}
  for place, kind in ipairs(chosen.cars) do
    local car = data.puente.cars[kind] or error('trains.json: cars: there is no "' .. kind .. '" in cars.json', 0)
    cars[place] = { kind = kind, mass = car.mass }
  end
  return { speed = chosen.speed, cars = cars }
end)

---@param car Entity
---@param offset number
---@param look table
---@param torque number
---@return Entity axle
local function spawn_wheel(car, offset, look, torque)
  local wheel = world.spawn({
    position = car:position() + vec(offset, 0, 0.5),
    tags = { "train", "wheel" },
    look = look,
    body = { can_sleep = false },
    collider = {
      shape = "ball",
      radius = gear.wheel_radius,
      mass = gear.wheel_mass,
      friction = data.puente.physics.friction,
      layer = "train",
      hits = { "ground", "road" },
    },
  })
  return physics.join({ kind = "hinge", a = wheel, b = car, motor = { speed = 0, max_force = torque } })
end

---@param ahead Entity
---@param behind Entity
local function couple(ahead, behind)
  physics.join({
    kind = "spring",
    a = ahead,
    b = behind,
    anchor = ahead:to_world(vec(-gear.car_length / 2, 0)),
    anchor_b = behind:to_world(vec(gear.car_length / 2, 0)),
    stiffness = gear.coupling_stiffness,
    damping = gear.coupling_damping,
    collide = true,
  })
end

--- It waits on the near bank with its brakes on. A car's origin is between its axles.
---@param level PuenteLevel
---@return Train
function train.spawn(level)
  local plan, cars, axles = train.plan(level), {}, {}
  local front = terrain.gap(level) - gear.run_up
  for place, entry in ipairs(plan.cars) do
    local kind = data.puente.cars[entry.kind]
    local x = front - (place - 1) * (gear.car_length + gear.coupling_length)
    local car = world.spawn({
      position = vec(x, level.surface + gear.wheel_radius, depth.TRAIN),
      tags = { "train", "car" },
      look = kind.look,
      emitter = kind.smoke,
      body = { can_sleep = false },
      collider = {
        size = vec(gear.car_length, gear.car_height),
        position = vec(0, gear.car_height / 2),
        mass = math.max(entry.mass - 2 * gear.wheel_mass, gear.wheel_mass),
        layer = "train",
      },
    })
    for side = -0.5, 0.5 do
      local torque = entry.mass * gear.torque_per_kilogram
      table.insert(axles, spawn_wheel(car, side * gear.wheelbase, data.puente.wheel.look, torque))
    end
    if place > 1 then
      couple(cars[place - 1], car)
    end
    cars[place] = car
  end
  return { speed = plan.speed, cars = cars, axles = axles }
end

--- A speed of 0 brakes.
---@param of Train
---@param speed number
function train.drive(of, speed)
  for place, axle in ipairs(of.axles) do
    local mass = of.cars[math.ceil(place / 2)]:mass() + 2 * gear.wheel_mass
    axle:set_motor({ speed = -speed / gear.wheel_radius, max_force = mass * gear.torque_per_kilogram })
  end
end

--- How far the lowest wheels are below the running surface.
---@param of Train
---@param level PuenteLevel
---@return number
function train.drop(of, level)
  local drop = 0
  for _, car in ipairs(of.cars) do
    drop = math.max(drop, level.surface + gear.wheel_radius - car:position().y)
  end
  return drop
end

return train
