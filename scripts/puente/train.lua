-- A train: cars on driven wheels, coupled by springs.

local depth = require("view.depth")
local mirror = require("view.mirror")
local road = require("road")
local terrain = require("terrain")
local text = require("text")

local train = {}

---@class TrainPlan
---@field speed number
---@field cars {kind: string, mass: number}[] From the front. A `kind` is an id in `data/cars.json`.

--- A driven wheel.
---@class Axle
---@field joint Entity A hinge, whose `a` is the wheel.
---@field radius number
---@field torque number The most that its motor gives, in N·m.

---@class Train
---@field traffic "train"|"oncoming"
---@field direction number 1 to the right, or -1.
---@field entry number The x at which it comes to the gap.
---@field exit number The x at which it leaves it.
---@field speed number
---@field driven_at number The speed that it is being driven at; 0 while it brakes.
---@field is_running boolean Whether it has set off.
---@field is_clear boolean Whether its last car has left the gap.
---@field x number Where its locomotive is.
---@field furthest number The most that `x * direction` has been.
---@field stalled_seconds number
---@field cars Entity[]
---@field gears table[] For each car: `data/running_gear.json`, with the car's own `gear` over it.
---@field axles Axle[]

---@param id string
---@return TrainPlan
local function plan_of(id)
  local chosen, cars = data.puente.trains[id], {}
  for place, kind in ipairs(chosen.cars) do
    local car = data.puente.cars[kind] or error('trains.json: cars: there is no "' .. kind .. '" in cars.json', 0)
    cars[place] = { kind = kind, mass = car.mass }
  end
  return { speed = chosen.speed, cars = cars }
end

--- Returns a new table each time, so a wrapper may change it.
---@type fun(level: PuenteLevel): TrainPlan
train.plan = rules.define("train", function(level)
  return plan_of(level.train)
end)

---@type fun(level: PuenteLevel): TrainPlan?
local oncoming_plan = rules.define("oncoming", function(level)
  return level.oncoming and plan_of(level.oncoming)
end)

---@param kind string
---@return table
local function gear_of(kind)
  local gear = table.clone(data.puente.running_gear)
  gear.wheel_look = data.puente.wheel.look
  for field, value in pairs(data.puente.cars[kind].gear or {}) do
    if gear[field] == nil then
      local expected = table.concat(text.ids(gear), ", ")
      error(string.format('cars.json: %s.gear: unknown field "%s" (expected %s)', kind, field, expected), 0)
    end
    gear[field] = value
  end
  return gear
end

---@param car Entity
---@param offset number
---@param gear table
---@return Entity joint
local function spawn_wheel(car, offset, gear)
  local wheel = world.spawn({
    position = car:position() + vec(offset, 0, 0.5),
    tags = { "train", "wheel" },
    look = gear.wheel_look,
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
  return physics.join({ kind = "hinge", a = wheel, b = car })
end

--- Puts wheels under a car, evenly along its wheelbase.
---@type fun(car: Entity, entry: {kind: string, mass: number}, gear: table): Axle[]
local running_gear = rules.define("running_gear", function(car, entry, gear)
  local axles = {}
  for place = 1, gear.wheels do
    local offset = gear.wheels > 1 and gear.wheelbase * ((place - 1) / (gear.wheels - 1) - 0.5) or 0
    -- More wheels share the pull of two.
    local torque = entry.mass * gear.torque_per_kilogram * 2 / gear.wheels
    axles[place] = { joint = spawn_wheel(car, offset, gear), radius = gear.wheel_radius, torque = torque }
  end
  return axles
end)

--- Couples a car to the one ahead of it.
---@param of Train
---@param place integer
local function couple(of, place)
  local ahead, behind, gear = of.cars[place - 1], of.cars[place], of.gears[place]
  physics.join({
    kind = "spring",
    a = ahead,
    b = behind,
    anchor = ahead:to_world(vec(-of.direction * of.gears[place - 1].car_length / 2, 0)),
    anchor_b = behind:to_world(vec(of.direction * gear.car_length / 2, 0)),
    stiffness = gear.coupling_stiffness,
    damping = gear.coupling_damping,
    collide = true,
  })
end

---@param entry {kind: string, mass: number}
---@param gear table
---@param position vector
---@param is_oncoming boolean
---@return Entity
local function spawn_car(entry, gear, position, is_oncoming)
  local kind = data.puente.cars[entry.kind]
  local blueprint = {
    position = position,
    tags = { "train", "car" },
    look = kind.look,
    emitter = kind.smoke,
    body = { can_sleep = false },
    collider = {
      size = vec(gear.car_length, gear.car_height),
      position = vec(0, gear.car_height / 2),
      mass = math.max(entry.mass - gear.wheels * gear.wheel_mass, gear.wheel_mass),
      layer = "train",
    },
  }
  if is_oncoming then
    blueprint.look = kind.look and mirror.look(kind.look)
    blueprint.emitter = kind.smoke and mirror.part(kind.smoke)
    -- It is on the second track, so the trains pass each other.
    blueprint.collider.hits = { "ground", "road" }
  end
  return world.spawn(blueprint)
end

--- A speed of 0 brakes.
---@param of Train
---@param speed number
function train.drive(of, speed)
  of.driven_at = speed
  for _, axle in ipairs(of.axles) do
    axle.joint:set_motor({ speed = -of.direction * speed / axle.radius, max_force = axle.torque })
  end
end

--- It waits on its bank with its brakes on. A car's origin is between its axles.
---@param level PuenteLevel
---@param plan TrainPlan
---@param traffic "train"|"oncoming"
---@return Train
local function spawn_train(level, plan, traffic)
  local is_oncoming = traffic == "oncoming"
  local west, east = terrain.gap(level)
  local spawned = {
    traffic = traffic,
    direction = is_oncoming and -1 or 1,
    entry = is_oncoming and east or west,
    exit = is_oncoming and west or east,
    speed = plan.speed,
    is_running = false,
    is_clear = false,
    stalled_seconds = 0,
    cars = {},
    gears = {},
    axles = {},
  }
  local x, rails = spawned.entry, is_oncoming and level.far_surface or level.surface
  local z = is_oncoming and depth.ONCOMING or depth.TRAIN
  for place, entry in ipairs(plan.cars) do
    local gear, ahead = gear_of(entry.kind), spawned.gears[place - 1]
    local distance = ahead and (ahead.car_length + gear.car_length) / 2 + gear.coupling_length or gear.run_up
    x = x - spawned.direction * distance
    local car = spawn_car(entry, gear, vec(x, rails + gear.wheel_radius, z), is_oncoming)
    spawned.cars[place], spawned.gears[place] = car, gear
    for _, axle in ipairs(running_gear(car, entry, gear)) do
      table.insert(spawned.axles, axle)
    end
    if ahead then
      couple(spawned, place)
    end
  end
  spawned.x = spawned.cars[1]:position().x
  spawned.furthest = spawned.x * spawned.direction
  train.drive(spawned, 0)
  return spawned
end

--- The level's train, and then its oncoming train if it has one.
---@param level PuenteLevel
---@return Train[]
function train.spawn(level)
  local trains, oncoming = { spawn_train(level, train.plan(level), "train") }, oncoming_plan(level)
  if oncoming then
    table.insert(trains, spawn_train(level, oncoming, "oncoming"))
  end
  return trains
end

--- How far the lowest wheels are below the running surface.
---@param of Train
---@param level PuenteLevel
---@return number
function train.drop(of, level)
  local drop = 0
  for place, car in ipairs(of.cars) do
    local at = car:position()
    drop = math.max(drop, road.surface(level, at.x) + of.gears[place].wheel_radius - at.y)
  end
  return drop
end

return train
