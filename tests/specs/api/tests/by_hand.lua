-- Physics that a user can check with a pencil.

local G = 9.81

spec.test("free fall covers g t² / 2, whatever the mass", function()
  for _, mass in ipairs({ 1e-3, 1, 1e6 }) do
    local body = world.spawn({ body = { mass = mass } })
    spec.tick(120)
    spec.near(body:velocity().y, -G * 2, 0.001)
    spec.near(body:position().y, -G * 2, 0.05)
  end
end)

spec.test("a body weighs 1 kg for as long as nothing else gives it mass", function()
  local blueprints = { { children = { { look = {} } } }, { collider = { density = 0 } }, { collider = { mass = 0 } } }
  for place, blueprint in ipairs(blueprints) do
    blueprint.body = {}
    local body = world.spawn(blueprint, { position = vec(place * 5, 0) })
    spec.equal(body:mass(), 1)
    spec.tick(60)
    spec.near(body:position().y, -G / 2, 0.05)
    local load = world.spawn({ parent = body, collider = { mass = 7 } })
    spec.near(body:mass(), 7, 1e-4)
    load:destroy()
    spec.near(body:mass(), 1, 1e-4)
  end
end)

spec.test("a body's mass adds to its colliders', and follows them at once", function()
  local body = world.spawn({ body = { mass = 2 }, collider = { size = vec(2, 3, 1), density = 10 } })
  local load = world.spawn({ parent = body, collider = { mass = 8 } })
  spec.near(body:mass(), 70, 1e-3)
  load:destroy()
  body:apply_impulse(vec(62, 0))
  spec.near(body:velocity().x, 1, 1e-4)
end)

--- The time from one downward crossing of zero to the next, and the highest value between them.
local function oscillation(measure)
  local crossings, highest, before = {}, -math.huge, measure()
  spec.tick_until(function()
    local now = measure()
    if before > 0 and now <= 0 then
      table.insert(crossings, game.time() + now / (before - now) / 60)
    end
    highest, before = #crossings > 0 and math.max(highest, now) or highest, now
    return #crossings == 2
  end, 1200)
  return crossings[2] - crossings[1], highest
end

for _, kind in ipairs({ "hinge", "rod", "rope" }) do
  spec.test("a pendulum on a " .. kind .. " has the period 2π √(l / g), and keeps its swing", function()
    local start = vec(math.sin(0.1), -math.cos(0.1)) * 2
    local bob = world.spawn({ position = start, body = {}, collider = { shape = "ball", radius = 0.05, mass = 1 } })
    physics.join({ kind = kind, a = bob, anchor = kind == "hinge" and vector.zero or nil, anchor_b = vector.zero })
    local period, swing = oscillation(function()
      return bob:position().x
    end)
    spec.near(period, 2 * math.pi * math.sqrt(2 / G), 0.01)
    spec.near(swing, start.x, start.x / 50)
  end)
end

spec.test("a spring has the period 2π √(m / k), keeps its swing, and sags by m g / k", function()
  -- Each substep takes a little of a spring's energy: with the usual 4, this one would lose 6% of its swing.
  physics.configure({ substeps = 16 })
  local body = world.spawn({ position = vec(3, 0), body = { mass = 2, gravity_scale = 0 } })
  physics.join({ kind = "spring", a = body, anchor_b = vector.zero, length = 2, stiffness = 50, damping = 0 })
  local period, swing = oscillation(function()
    return body:position().x - 2
  end)
  spec.near(period, 2 * math.pi * math.sqrt(2 / 50), 0.01)
  spec.near(swing, 1, 0.02)

  local hanging = world.spawn({ position = vec(0, -2), body = { mass = 2 } })
  physics.join({ kind = "spring", a = hanging, anchor_b = vector.zero, stiffness = 50, damping = 20 })
  spec.tick(400)
  spec.near(hanging:position().y, -2 - 2 * G / 50, 0.002)
end)

for _, bounce in ipairs({ 0, 0.5, 0.8, 1 }) do
  spec.test("a ball with a bounce of " .. bounce .. " comes back to the square of that share of its height", function()
    for height = 1, 9, 0.9 do
      world.clear()
      world.spawn({ position = vec(0, -1), collider = { size = vec(9, 1, 9) } })
      local ball = world.spawn({ position = vec(0, height), body = {}, collider = { shape = "ball", bounce = bounce } })
      spec.tick(math.ceil(math.sqrt(2 * height / G) * 60) + 4)
      spec.tick_until(function()
        return ball:velocity().y <= 0.01
      end, 200)
      spec.near(ball:position().y, height * bounce ^ 2, 0.02 + height * 0.03)
    end
  end)
end

spec.test("a box holds on a slope up to tan θ = μ, and above it slides at g (sin θ - μ cos θ)", function()
  for _, angle in ipairs({ 0.36, 0.4, 0.6 }) do
    world.clear()
    world.spawn({ rotation = angle, collider = { size = vec(99, 1, 9), friction = 0.6 } })
    local position = vec(-math.sin(angle), math.cos(angle))
    local box = world.spawn({ position = position, rotation = angle, body = {}, collider = { friction = 0.2 } })
    spec.tick(120)
    local acceleration = math.max(0, G * (math.sin(angle) - 0.4 * math.cos(angle)))
    spec.near(vector.magnitude(box:velocity()), acceleration * 2, 0.03)
  end
end)

for _, bounce in ipairs({ 0, 1 }) do
  spec.test("a collision with a bounce of " .. bounce .. " keeps momentum", function()
    local function ball(x, speed, mass)
      local collider = { shape = "ball", mass = mass, bounce = bounce }
      local body = { gravity_scale = 0 }
      return world.spawn({ position = vec(x, 0), velocity = vec(speed, 0), body = body, collider = collider })
    end
    local light, heavy = ball(0, 6, 1), ball(4.03, -1, 3)
    spec.tick(60)
    spec.near(light:velocity().x + 3 * heavy:velocity().x, 3, 0.001)
    spec.near(heavy:velocity().x - light:velocity().x, 7 * bounce, 0.05)
  end)
end

spec.test("drag takes speed away at its rate, and a torque turns by τ / I", function()
  local slowed = world.spawn({ velocity = vec(10, 0), body = { drag = 1, gravity_scale = 0 } })
  local turned = world.spawn({ body = { mass = 1, inertia = 4 } })
  for _ = 1, 60 do
    turned:apply_torque(2)
    spec.tick()
  end
  spec.near(slowed:velocity().x, 10 / math.exp(1), 0.04)
  spec.near(turned:spin().z, 0.5, 0.001)
end)

spec.test("a hinge keeps to limits and reaches a target past half a turn", function()
  physics.configure({ gravity = vector.zero })
  local limited = world.spawn({ body = {}, collider = {} })
  local aimed = world.spawn({ position = vec(5, 0), body = {}, collider = {} })
  physics.join({ kind = "hinge", a = limited, limits = { -0.5, 4 }, motor = { speed = 3, max_force = 5 } })
  physics.join({ kind = "hinge", a = aimed, motor = { target = 4 } })
  spec.tick(180)
  spec.near(limited:rotation().z, 4 - 2 * math.pi, 0.02)
  spec.near(aimed:rotation().z, 4 - 2 * math.pi, 0.02)
end)
