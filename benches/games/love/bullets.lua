-- The same game as ours/bullets.lua.

local Grid = require("grid")
local common = require("common")
local scatter, add_sprite = common.scatter, common.add_sprite
local abs, cos, sin, sqrt = math.abs, math.cos, math.sin, math.sqrt

local play = { CAPTION = "Bullets %d   Grazes %d   Hits %d" }

local HALF_WIDTH, HALF_HEIGHT = 33, 19
local RING, VOLLEY_TICKS = 18, 40

local batch
local grid = Grid.new(-HALF_WIDTH, -HALF_HEIGHT, 2 * HALF_WIDTH, 2 * HALF_HEIGHT, 4)
local ship = { x = 0, y = 0 }
local saucers, bullets, shots = {}, {}, {}
local guns, grazes, hits = 0, 0, 0

local KINDS = {
  {
    frame = 3,
    size = 0.6,
    steer = function(bullet, _, _, dt)
      if bullet.age < 2 then
        bullet.angle = bullet.angle + 0.8 * dt
        bullet.vx, bullet.vy = cos(bullet.angle) * bullet.speed, sin(bullet.angle) * bullet.speed
      end
    end,
  },
  {
    frame = 4,
    size = 0.8,
    steer = function(bullet, _, _, dt)
      bullet.vx, bullet.vy = bullet.vx * (1 + 0.2 * dt), bullet.vy * (1 + 0.2 * dt)
    end,
  },
  {
    frame = 5,
    size = 0.6,
    steer = function(bullet, dx, dy, dt)
      if bullet.age > 1 and bullet.age < 2 then
        local pull = 6 * dt / (sqrt(dx * dx + dy * dy) + 0.01)
        bullet.vx, bullet.vy = bullet.vx + dx * pull, bullet.vy + dy * pull
      end
    end,
  },
}

local function is_on_screen(thing)
  return abs(thing.x) < HALF_WIDTH and abs(thing.y) < HALF_HEIGHT
end

local function fire_ring(saucer, time)
  for index = 1, RING do
    local angle = time + index * 2 * math.pi / RING
    bullets[#bullets + 1] = {
      kind = saucer.kind,
      x = saucer.x,
      y = saucer.y,
      vx = cos(angle) * saucer.bullet_speed,
      vy = sin(angle) * saucer.bullet_speed,
      rotation = angle,
      angle = angle,
      speed = saucer.bullet_speed,
      age = 0,
      has_grazed = false,
    }
  end
end

local function update_saucer(saucer, tick, dt)
  local time = tick * dt
  saucer.x = saucer.home_x + sin(time + saucer.number) * 4
  saucer.y = saucer.home_y + cos(time * 0.7 + saucer.number) * 2
  saucer.flash = math.max(saucer.flash - 5 * dt, 0)
  if (tick + saucer.number * 7) % VOLLEY_TICKS == 0 then
    fire_ring(saucer, time)
  end
end

local function update_bullet(bullet, dt)
  bullet.x, bullet.y = bullet.x + bullet.vx * dt, bullet.y + bullet.vy * dt
  local dx, dy = ship.x - bullet.x, ship.y - bullet.y
  local distance_squared = dx * dx + dy * dy
  bullet.age = bullet.age + dt
  bullet.kind.steer(bullet, dx, dy, dt)
  if distance_squared < 4 and not bullet.has_grazed then
    bullet.has_grazed = true
    grazes = grazes + 1
  end
  return distance_squared > 0.16 and is_on_screen(bullet)
end

local function update_shot(shot, dt)
  shot.x, shot.y = shot.x + shot.vx * dt, shot.y + shot.vy * dt
  local target = grid:nearest(shot.x, shot.y, 1)
  if target then
    target.flash = 1
    hits = hits + 1
  end
  return not target and is_on_screen(shot)
end

function play.load(size)
  batch = common.new_batch(4000 * size, "stream")
  guns = 5 * size
  for number = 1, 20 * size do
    local x, y = scatter(number, 0) * 52 - 26, scatter(number, 1) * 14 + 1
    saucers[number] = {
      number = number,
      x = x,
      y = y,
      home_x = x,
      home_y = y,
      kind = KINDS[number % 3 + 1],
      bullet_speed = 5 + scatter(number, 2) * 3,
      flash = 0,
    }
  end
end

function play.update(dt, tick)
  ship.x, ship.y = sin(tick * dt * 0.6) * 24, sin(tick * dt * 1.7) * 3 - 12
  grid:fill(saucers)
  common.update_all(bullets, update_bullet, dt)
  common.update_all(shots, update_shot, dt)
  for index = 1, #saucers do
    update_saucer(saucers[index], tick, dt)
  end
  if tick % 6 == 0 then
    for gun = 1, guns do
      local angle = math.pi / 2 + (gun - 0.5) / guns - 0.5
      shots[#shots + 1] = { x = ship.x, y = ship.y, vx = cos(angle) * 30, vy = sin(angle) * 30 }
    end
  end
end

function play.fill_batches()
  batch:clear()
  for index = 1, #saucers do
    local saucer = saucers[index]
    batch:setColor(1, 1 - saucer.flash, 1 - saucer.flash)
    add_sprite(batch, 2, saucer.x, saucer.y, 2, 0, 1)
  end
  batch:setColor(1, 1, 1)
  add_sprite(batch, 1, ship.x, ship.y, 1.6, 0, 1)
  for index = 1, #bullets do
    local bullet = bullets[index]
    add_sprite(batch, bullet.kind.frame, bullet.x, bullet.y, bullet.kind.size, bullet.rotation, 1)
  end
  for index = 1, #shots do
    add_sprite(batch, 6, shots[index].x, shots[index].y, 0.8, 0, 1)
  end
end

function play.draw()
  common.look_at(0, 0, 36)
  love.graphics.draw(batch)
end

function play.tally()
  return #bullets, grazes, hits
end

return play
