local G = 9.81

local function point_mass(position, mass)
  return world.spawn({ position = position, body = { mass = mass } })
end

spec.test("a rod holds a weight up or props it up with m g, and does not give, whatever the mass", function()
  for _, mass in ipairs({ 1e-3, 1, 1e6 }) do
    for _, height in ipairs({ -2, 2 }) do
      local weight = point_mass(vec(0, height), mass)
      local rod = physics.join({ kind = "rod", a = weight, anchor_b = vector.zero })
      spec.tick(20)
      spec.near(rod:force() / mass, vec(0, G), 0.05)
      spec.near(weight:position(), vec(0, height), 1e-5)
    end
  end
end)

spec.test("a pendulum that falls from level pulls with 3 m g at the bottom, and rises to level again", function()
  local bob = point_mass(vec(2, 0), 5)
  local rod = physics.join({ kind = "rod", a = bob, anchor_b = vector.zero })
  local strongest, highest = 0, -math.huge
  for _ = 1, 120 do
    spec.tick()
    spec.near(vector.magnitude(bob:position()), 2, 0.001)
    strongest = math.max(strongest, vector.magnitude(rod:force()))
    if bob:position().x < 0 then
      highest = math.max(highest, bob:position().y)
    end
  end
  spec.near(strongest, 3 * 5 * G, 1)
  spec.near(highest, 0, 0.02)
end)

spec.test("two masses on a rod circle their centre of mass, and it pulls with m ω² r", function()
  physics.configure({ gravity = vector.zero })
  -- At 2 rad/s about the origin, in a plane that is tilted in 3D.
  local is_3d = world.spawn({ body = {}, velocity = vec(0, 0, 1) }):velocity().z == 1
  local along = is_3d and vec(0, 0.6, 0.8) or vec(0, 1)
  local light, heavy = point_mass(vec(3, 0), 1), point_mass(vec(-1, 0), 3)
  light:set_velocity(along * 6)
  heavy:set_velocity(along * -2)
  local rod = physics.join({ kind = "rod", a = light, b = heavy })
  spec.tick(300)
  spec.near(light:position(), (vec(math.cos(10), 0) + along * math.sin(10)) * 3, 0.01)
  spec.near(heavy:position(), light:position() / -3, 0.001)
  spec.near(rod:force(), light:position() * -4, 0.2)
end)

spec.test("the rods of a bracket carry what statics says", function()
  -- A tie above a level strut makes a 3-4-5 triangle with the wall.
  physics.configure({ iterations = 4 })
  local load = point_mass(vec(4, 0), 30)
  local strut = physics.join({ kind = "rod", a = load, anchor_b = vector.zero })
  local tie = physics.join({ kind = "rod", a = load, anchor_b = vec(0, 3) })
  spec.tick(20)
  spec.near(strut:force(), vec(40 * G, 0), 4)
  spec.near(tie:force(), vec(-40 * G, 30 * G), 4)
  spec.near(load:position(), vec(4, 0), 0.001)
end)

spec.test("two rods at the ends of a plank share a load by the lever rule", function()
  local plank = world.spawn({
    body = {},
    collider = { size = vec(4, 0.1, 0.1), mass = 10 },
    children = { { position = vec(1, 0), collider = { size = 0.1, mass = 20 } } },
  })
  local left = physics.join({ kind = "rod", a = plank, anchor = vec(-2, 0), anchor_b = vec(-2, 1) })
  local right = physics.join({ kind = "rod", a = plank, anchor = vec(2, 0), anchor_b = vec(2, 1) })
  spec.tick(20)
  spec.near(left:force(), vec(0, 10 * G), 0.5)
  spec.near(right:force(), vec(0, 20 * G), 0.5)
end)

spec.test("a rod takes the length that it is given, and flings nothing", function()
  physics.configure({ gravity = vector.zero })
  for _, length in ipairs({ 1, 5 }) do
    local body = point_mass(vec(2, 0), 1)
    physics.join({ kind = "rod", a = body, anchor_b = vector.zero, length = length })
    spec.tick()
    spec.near(body:position(), vec(length, 0), 0.001)
    spec.near(body:velocity(), vector.zero, 0.001)
  end
end)

spec.test("a rod breaks above its break_force, whether it pulls or pushes", function()
  local broken = {}
  events.on("break", function(joint, force)
    broken[joint] = force
  end)
  for _, height in ipairs({ -2, 2 }) do
    local held, dropped = point_mass(vec(0, height), 10), point_mass(vec(0, height), 10)
    local strong = physics.join({ kind = "rod", a = held, anchor_b = vector.zero, break_force = 100 })
    local weak = physics.join({ kind = "rod", a = dropped, anchor_b = vector.zero, break_force = 96 })
    spec.tick(31)
    spec.equal({ strong:exists(), weak:exists() }, { true, false })
    spec.near(broken[weak], 10 * G, 0.5)
    spec.near(dropped:velocity().y, -G / 2, 0.01)
  end
end)

spec.test("a rod with no length, a motor or limits is refused, and leaves nothing behind", function()
  local body = point_mass(vec(1, 0), 1)
  local function refused(message, joint)
    joint.kind, joint.a = "rod", body
    local ok, problem = pcall(physics.join, joint)
    assert(not ok and string.find(problem, message, 1, true), problem)
    spec.equal(world.count(), 1)
  end
  refused("a rod's length must be at least 0.001 m, got 0", {})
  refused("a rod's length must be at least 0.001 m, got 0", { anchor_b = vector.zero, length = 0 })
  refused("only a hinge or a slider", { anchor_b = vector.zero, motor = { speed = 1 } })
  refused("only a hinge or a slider", { anchor_b = vector.zero, limits = { 0, 1 } })
end)
