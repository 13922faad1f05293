-- A bullet hell: 20 saucers keep about 2,000 bullets in the air, and a ship shoots back.

local common = require("common")
local scatter, sprite = common.scatter, common.sprite

local play = { CAPTION = "Bullets %d   Grazes %d   Hits %d" }

local HALF_WIDTH, HALF_HEIGHT = 33, 19
local RING, VOLLEY_TICKS = 18, 40
local SHIP = { look = sprite(1, 1.6) }
local SAUCER = { tags = "saucer", look = sprite(2, 2) }
local SHOT = { look = sprite(6, 0.8) }
local SHOT_REACH = { radius = 1 }

local ship, ship_position
local saucers, bullets, shots = {}, {}, {}
local by_entity = {}
local guns, grazes, hits = 0, 0, 0

local function heading(angle)
  return vec(math.cos(angle), math.sin(angle))
end

local ORB = { look = sprite(3, 0.6) }
local NEEDLE = { look = sprite(4, 0.8) }
local SEEKER = { look = sprite(5, 0.6) }

local KINDS = {
  {
    blueprint = ORB,
    -- It curves for two seconds.
    steer = function(bullet, _, dt)
      if bullet.age < 2 then
        bullet.angle = bullet.angle + 0.8 * dt
        bullet.entity:set_velocity(heading(bullet.angle) * bullet.speed)
      end
    end,
  },
  {
    blueprint = NEEDLE,
    -- It gathers speed.
    steer = function(bullet, _, dt)
      bullet.velocity = bullet.velocity * (1 + 0.2 * dt)
      bullet.entity:set_velocity(bullet.velocity)
    end,
  },
  {
    blueprint = SEEKER,
    -- It is drawn to the ship in its second second.
    steer = function(bullet, to_ship, dt)
      if bullet.age > 1 and bullet.age < 2 then
        bullet.velocity = bullet.velocity + to_ship * (6 * dt / (vector.magnitude(to_ship) + 0.01))
        bullet.entity:set_velocity(bullet.velocity)
      end
    end,
  },
}

local function is_on_screen(position)
  return math.abs(position.x) < HALF_WIDTH and math.abs(position.y) < HALF_HEIGHT
end

local function fire_ring(saucer, position, time)
  for index = 1, RING do
    local angle = time + index * 2 * math.pi / RING
    local velocity = heading(angle) * saucer.bullet_speed
    bullets[#bullets + 1] = {
      entity = world.spawn(saucer.kind.blueprint, { position = position, velocity = velocity, rotation = angle }),
      steer = saucer.kind.steer,
      angle = angle,
      speed = saucer.bullet_speed,
      velocity = velocity,
      age = 0,
      has_grazed = false,
    }
  end
end

local function update_saucer(saucer, tick, dt)
  local time = tick * dt
  local position = saucer.home + vec(math.sin(time + saucer.number) * 4, math.cos(time * 0.7 + saucer.number) * 2)
  saucer.entity:set_position(position)
  if saucer.flash > 0 then
    saucer.flash = math.max(saucer.flash - 5 * dt, 0)
    saucer.entity:set_tint(vec(1, 1 - saucer.flash, 1 - saucer.flash))
  end
  if (tick + saucer.number * 7) % VOLLEY_TICKS == 0 then
    fire_ring(saucer, position, time)
  end
end

local function update_bullet(bullet, dt)
  local position = bullet.entity:position()
  local to_ship = ship_position - position
  local distance_squared = vector.dot(to_ship, to_ship)
  bullet.age = bullet.age + dt
  bullet.steer(bullet, to_ship, dt)
  if distance_squared < 4 and not bullet.has_grazed then
    bullet.has_grazed = true
    grazes = grazes + 1
  end
  return distance_squared > 0.16 and is_on_screen(position)
end

local function update_shot(shot)
  local position = shot.entity:position()
  local target = world.nearest("saucer", position, SHOT_REACH)
  if target then
    by_entity[target].flash = 1
    hits = hits + 1
  end
  return not target and is_on_screen(position)
end

function play.start(size)
  camera.set({ height = 36 })
  ship = world.spawn(SHIP)
  guns = 5 * size
  for number = 1, 20 * size do
    local home = vec(scatter(number, 0) * 52 - 26, scatter(number, 1) * 14 + 1)
    local saucer = {
      entity = world.spawn(SAUCER, { position = home }),
      number = number,
      home = home,
      kind = KINDS[number % 3 + 1],
      bullet_speed = 5 + scatter(number, 2) * 3,
      flash = 0,
    }
    saucers[number] = saucer
    by_entity[saucer.entity] = saucer
  end
end

function play.tick(dt, tick)
  ship_position = vec(math.sin(tick * dt * 0.6) * 24, math.sin(tick * dt * 1.7) * 3 - 12)
  ship:set_position(ship_position)
  common.update_all(bullets, update_bullet, dt)
  common.update_all(shots, update_shot, dt)
  for _, saucer in ipairs(saucers) do
    update_saucer(saucer, tick, dt)
  end
  if tick % 6 == 0 then
    for gun = 1, guns do
      local velocity = heading(math.pi / 2 + (gun - 0.5) / guns - 0.5) * 30
      shots[#shots + 1] = { entity = world.spawn(SHOT, { position = ship_position, velocity = velocity }) }
    end
  end
end

function play.tally()
  return #bullets, grazes, hits
end

return play
