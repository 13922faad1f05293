-- The keeper runs, jumps, pushes crates, and is posed to suit.

local island = require("island")
local view = require("view")

local tuning = data.lamplighter.tuning

local DT = 1 / 60
local MOVER = { step_height = 0.35 }
local SPLASH = { count = 40, velocity = vec(0, 4, 0), spread = 2, acceleration = vec(0, -12, 0), color = "#d0ecff" }

local keeper = { velocity = vector.zero, cheer_seconds = 0 }
local heading = math.pi
local since_ground = 0
local dry_land = vector.zero
--- The animations' clocks, and the weights of those that fade in and out.
local seconds, strides, airborne, cheering = 0, 0, 0, 0

---@param velocity vector
---@return vector
local function level_part(velocity)
  return vec(velocity.x, 0, velocity.z)
end

---@param value vector
---@param most number
---@return vector
local function limited(value, most)
  return value * (most / math.max(vector.magnitude(value), most))
end

---@param steering vector
local function move(steering)
  local run = level_part(keeper.velocity)
  run = run + limited(steering * tuning.run_speed - run, tuning.acceleration * DT)
  local rise = keeper.velocity.y - tuning.gravity * DT
  if input.pressed("jump") and since_ground < tuning.grace_seconds then
    rise = tuning.jump_speed
    since_ground = tuning.grace_seconds
    sound.play("assets/jump.wav", { volume = 0.4 })
  end
  local velocity, ground, wall = island.keeper:move_and_slide(run + vec(0, rise, 0), MOVER)
  keeper.velocity = velocity
  since_ground = ground and 0 or since_ground + DT
  if wall and wall:has_tag("crate") then
    wall:apply_force(steering * tuning.push_force)
    -- It leans on, where a wall would have stopped it.
    keeper.velocity = run + vec(0, velocity.y, 0)
  end
end

---@param steering vector
local function face(steering)
  if steering ~= vector.zero then
    local shortest_turn = (math.atan2(steering.x, steering.z) - heading + math.pi) % (2 * math.pi) - math.pi
    heading = heading + shortest_turn * 0.25
  end
  island.keeper:set_rotation(vec(0, heading, 0))
end

--- After a fall into the sea, the keeper is back where there was last ground ahead.
local function stay_dry()
  local position = island.keeper:position()
  if position.y < 0 then
    SPLASH.position = position
    particles.emit(SPLASH)
    sound.play("assets/splash.wav")
    island.keeper:teleport(dry_land)
    keeper.velocity = vector.zero
  elseif since_ground == 0 and position.y > 1.2 then
    local ahead = position + level_part(keeper.velocity) * 0.2
    local has_room = physics.raycast(ahead, vec(0, -1, 0), 1.1, { layers = "default" })
    dry_land = has_room and position or dry_land
  end
end

local function animate()
  local speed = vector.magnitude(level_part(keeper.velocity))
  local footfalls = math.floor(strides * 2)
  seconds = seconds + DT
  strides = strides + speed * DT / tuning.stride
  if since_ground == 0 and math.floor(strides * 2) > footfalls then
    sound.play("assets/step.wav", { volume = 0.3, pitch = random.number(0.85, 1.15) })
  end
  keeper.cheer_seconds = keeper.cheer_seconds - DT
  airborne = math.lerp(airborne, since_ground > 0.1 and 1 or 0, 0.25)
  cheering = math.lerp(cheering, keeper.cheer_seconds > 0 and speed < 1 and 1 or 0, 0.2)
  local run_time = strides * island.keeper:animation_length("run")
  island.keeper:set_pose({
    { animation = "idle", time = seconds },
    { animation = "cheer", time = seconds, weight = cheering },
    { animation = "run", time = run_time, weight = math.min(speed / tuning.run_speed, 1) },
    { animation = "jump", time = seconds, weight = airborne },
  })
end

events.on("start", function()
  dry_land = island.keeper:position()
  island.keeper:set_rotation(vec(0, heading, 0))
  view.follow()
end)

events.on("step", function()
  local steering = limited(view.on_the_level(input.axis("left", "right"), input.axis("back", "forward")), 1)
  move(steering)
  face(steering)
  stay_dry()
  animate()
  view.follow()
end)

return keeper
