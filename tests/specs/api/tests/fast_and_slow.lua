local FLOATING = { gravity_scale = 0 }

spec.test("slow drift, slow spin and slow motors go on", function()
  local drifting = world.spawn({ velocity = vec(0.002, 0), body = FLOATING, collider = {} })
  local tiny = world.spawn({ position = vec(0, 3), spin = 0.01, body = FLOATING, collider = { size = 0.01 } })
  local arm = world.spawn({ position = vec(0, 6), body = FLOATING, collider = {} })
  local sled = world.spawn({ position = vec(0, 9), body = FLOATING, collider = {} })
  physics.join({ kind = "hinge", a = arm, motor = { speed = 0.01 } })
  physics.join({ kind = "slider", a = sled, motor = { speed = 0.008 } })
  spec.tick(600)
  spec.near(drifting:position().x, 0.02, 1e-4)
  spec.near(tiny:rotation().z, 0.1, 1e-3)
  spec.near(arm:rotation().z, 0.1, 1e-3)
  spec.near(sled:position().x, 0.08, 1e-3)
end)

spec.test("a stack that has come to rest sleeps", function()
  world.spawn({ position = vec(0, -0.5), collider = { size = vec(30, 1, 30) } })
  local boxes = {}
  for row = 0, 5 do
    for column = 0, 5 - row do
      local position = vec((column + row / 2) * 1.1, 0.6 + row * 1.1)
      table.insert(boxes, world.spawn({ position = position, body = {}, collider = {} }))
    end
  end
  spec.tick(420)
  for _, box in ipairs(boxes) do
    spec.equal({ box:velocity(), box:spin() }, { vector.zero, vector.zero })
  end
end)

spec.test("tall stacks that only sway sleep", function()
  world.spawn({ position = vec(0, -0.5), collider = { size = vec(30, 1, 30) } })
  local boxes = {}
  for column = 0, 2 do
    for row = 0, 12 do
      local position = vec(column * 3 + (row + column) % 3 * 0.05, 0.6 + row * 1.1)
      table.insert(boxes, world.spawn({ position = position, body = {}, collider = {} }))
    end
  end
  spec.tick(600)
  for _, box in ipairs(boxes) do
    spec.equal({ box:velocity(), box:spin() }, { vector.zero, vector.zero })
  end
  spec.near(boxes[10]:position().y, 9.5, 0.1)
end)

spec.test("a stack that slides slowly, and a slight swing, go on", function()
  world.spawn({ position = vec(0, -0.5), collider = { size = vec(30, 1, 30), friction = 0 } })
  local box = { velocity = vec(0.02, 0), body = {}, collider = { friction = 0 } }
  local lower = world.spawn(box, { position = vec(0, 0.5) })
  world.spawn(box, { position = vec(0, 1.5) })
  local seat = world.spawn({ position = vec(9.01, 5), body = { lock_rotation = true }, collider = {} })
  world.spawn({ position = vec(9.01, 6), body = {}, collider = {} })
  physics.join({ kind = "rope", a = seat, anchor_b = vec(9, 7) })
  spec.tick(600)
  spec.near(lower:position().x, 0.2, 0.01)
  assert(seat:velocity() ~= vector.zero)
end)

for _, spin in ipairs({ 40, 100, 170 }) do
  spec.test("a free body and a motor turn " .. spin .. " radians in a second", function()
    local free = world.spawn({ position = vec(9, 0), spin = spin, body = FLOATING, collider = { shape = "ball" } })
    local wheel = world.spawn({ spin = spin, body = FLOATING, collider = { shape = "ball" } })
    physics.join({ kind = "hinge", a = wheel, motor = { speed = spin } })
    for _, body in ipairs({ free, wheel }) do
      local turned = 0
      for _ = 1, 60 do
        local before = body:rotation().z
        spec.tick()
        turned = turned + (body:rotation().z - before) % (2 * math.pi)
      end
      spec.near(body:spin().z, spin, 0.1)
      spec.near(turned, spin, spin / 200)
    end
  end)
end

spec.test("a fast ball rolls true", function()
  world.spawn({ position = vec(0, -0.5), collider = { size = vec(900, 1, 9), friction = 1 } })
  local ball = world.spawn({
    position = vec(0, 0.2),
    velocity = vec(30, 0),
    spin = -150,
    body = {},
    collider = { shape = "ball", radius = 0.2, friction = 1 },
  })
  spec.tick(300)
  spec.near(ball:velocity().x, 30, 0.5)
  spec.near(ball:position(), vec(150, 0.2), 2)
  spec.near(ball:position().y, 0.2, 0.02)
end)

spec.test("speed has no cap", function()
  local body = world.spawn({ velocity = vec(3e5, 0), body = FLOATING })
  spec.tick(60)
  spec.near(body:position().x, 3e5, 1)
end)

local function shoot(position, speed, collider, kind)
  collider.shape, collider.radius = "ball", 0.1
  local body = { gravity_scale = 0, bullet = true, kind = kind }
  return world.spawn({ position = position, velocity = vec(speed, 0), body = body, collider = collider })
end

spec.test("a bullet stops at a resting body, whether or not that is a bullet too", function()
  for _, is_bullet in ipairs({ false, true }) do
    world.clear()
    local body = { gravity_scale = 0, bullet = is_bullet }
    world.spawn({ position = vec(11, 0), body = body, collider = { size = vec(0.5, 4, 4), density = 1e4 } })
    spec.tick(60)
    local bullet = shoot(vec(0, 0), 200, {})
    spec.tick(30)
    spec.near(bullet:position().x, 10.65, 0.05)
  end
end)

spec.test("two bullets that meet head on bounce off each other", function()
  for gap = 20, 27, 0.7 do
    world.clear()
    local left, right = shoot(vec(0, 0), 200, { bounce = 1 }), shoot(vec(gap, 0), -100, { bounce = 1 })
    spec.tick(12)
    spec.near(left:velocity(), vec(-100, 0), 1)
    spec.near(right:velocity(), vec(200, 0), 1)
  end
end)

local SHOTS = {
  solid = { collider = { events = true }, stops = true },
  sensor = { collider = { sensor = true } },
  ["kinematic sensor"] = { collider = { sensor = true }, kind = "kinematic" },
}
for name, shot in pairs(SHOTS) do
  for _, speed in ipairs({ 0, -45, -200, 90 }) do
    spec.test("a " .. name .. " bullet meets a wall that moves at " .. speed .. " m/s, once", function()
      local met, bullets = {}, {}
      events.on("contact", function(a, b)
        met[a], met[b] = (met[a] or 0) + 1, (met[b] or 0) + 1
      end)
      for row = 1, 20 do
        local wall = { size = vec(0.3, 4, 4) }
        world.spawn({ position = vec(30 + row * 0.37, row * 9), velocity = vec(speed, 0), collider = wall })
        bullets[row] = shoot(vec(0, row * 9), 160, table.clone(shot.collider), shot.kind)
      end
      spec.tick(50)
      for _, bullet in ipairs(bullets) do
        spec.equal(met[bullet], 1)
        spec.near(bullet:velocity().x, shot.stops and speed or 160, 1)
      end
    end)
  end
end

spec.test("a bullet hits a slow body that is out of its path by the end of the step", function()
  local bullet = shoot(vec(0, 0), 600, {})
  local target = { size = 0.02, mass = 1e4 }
  world.spawn({ position = vec(1, 0), velocity = vec(0, 14), body = FLOATING, collider = target })
  spec.tick()
  spec.near(bullet:position().x, 0.9, 0.05)
end)

spec.test("the first fixed collider of a world stops a fast body, however it came to be fixed", function()
  for _, kind in ipairs({ "fixed", "dynamic" }) do
    world.clear()
    local fast = world.spawn({ velocity = vec(300, 0), body = FLOATING, collider = { shape = "ball", radius = 0.1 } })
    spec.tick(2)
    local wall = world.spawn({ position = vec(12, 0), body = { kind = kind }, collider = { size = vec(0.2, 9, 9) } })
    wall:set_body_kind("fixed")
    spec.tick(10)
    spec.near(fast:position().x, 11.8, 0.05)
  end
end)

spec.test("a bullet misses a body that crosses its path behind it", function()
  local bullet = shoot(vec(0, 0), 600, {})
  world.spawn({ position = vec(1, 5), velocity = vec(0, -300), collider = {} })
  spec.tick(2)
  spec.near(bullet:position(), vec(20, 0), 0.01)
end)

spec.test("a fast bat and a fast flipper hit a resting bullet", function()
  local batted, flipped = shoot(vec(0, 0), 0, {}), shoot(vec(0, 23), 0, {})
  spec.tick(60)
  world.spawn({ position = vec(-7.3, 0), velocity = vec(120, 0), collider = { size = vec(0.1, 1, 1) } })
  world.spawn({ position = vec(0, 20), spin = 25, collider = { size = vec(8, 0.1, 1) } })
  spec.tick(8)
  spec.near(batted:velocity().x, 120, 1)
  assert(vector.magnitude(flipped:velocity()) > 60, tostring(flipped:velocity()))
end)
