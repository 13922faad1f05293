-- The fox: running, jumping, and dropping through ledges.

local sprites = require("sprites")

local tuning = data.bramble.tuning

local DT = 1 / 60
local WALKING = { step_height = 0.2, one_way = "ledge", ignore = "beetle" }
local DROPPING = { ignore = { "ledge", "beetle" } }
local DUST = { count = 6, spread = vec(2.5, 0.6), life = 0.3, size = 0.2, color = "#fff3dc" }

---@class Hero
---@field entity Entity
local hero = { velocity = vector.zero, has_control = true }

--- A jump still counts just after an edge, and just before a landing.
local since_ground, since_press = 1, 1
local is_jumping = false

--- Throws it upward, at a speed that letting go of the key does not cut short.
---@param speed number
function hero.launch(speed)
  hero.velocity = vec(hero.velocity.x, speed)
  is_jumping = false
  since_ground = 1
end

local function jump_if_asked()
  since_press = hero.has_control and input.pressed("jump") and 0 or since_press + DT
  if since_press < tuning.grace_seconds and since_ground < tuning.grace_seconds then
    hero.launch(tuning.jump_speed)
    is_jumping = true
    since_press = 1
    sound.play("assets/jump.wav", { volume = 0.5 })
  end
end

---@param steering number From -1 to 1.
---@return vector
local function next_velocity(steering)
  local most = tuning.acceleration * DT
  local run = hero.velocity.x + math.clamp(steering * tuning.run_speed - hero.velocity.x, -most, most)
  local is_cut_short = is_jumping and hero.velocity.y > 0 and not input.down("jump")
  local gravity = is_cut_short and tuning.short_jump_gravity or tuning.gravity
  return vec(run, math.max(hero.velocity.y - gravity * DT, -tuning.fastest_fall))
end

local function land()
  DUST.position = hero.entity:position() - vec(0, 0.4)
  particles.emit(DUST)
  sound.play("assets/land.wav", { volume = 0.5 })
end

---@param steering number
local function animate(steering)
  if steering ~= 0 then
    hero.entity:set_scale(vec(math.sign(steering), 1, 1))
  end
  if since_ground > 0 then
    sprites.show(hero.entity, hero.velocity.y > 0 and "rise" or "fall")
  else
    sprites.show(hero.entity, steering ~= 0 and "run" or "hero")
  end
end

events.on("bramble.placed", function(entity, object)
  if object.class == "hero" then
    hero.entity = entity
  end
end)

events.on("step", function()
  local steering = hero.has_control and input.axis("left", "right") or 0
  jump_if_asked()
  local mover = input.down("drop") and DROPPING or WALKING
  local velocity, ground = hero.entity:move_and_slide(next_velocity(steering), mover)
  if ground and hero.velocity.y < -tuning.jump_speed / 2 then
    land()
  end
  hero.velocity = velocity
  since_ground = ground and 0 or since_ground + DT
  animate(steering)
end)

return hero
