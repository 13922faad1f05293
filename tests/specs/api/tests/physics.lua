local G = 9.81

local function weight(position)
  return world.spawn({ position = position, body = { can_sleep = false }, collider = { size = 0.2, mass = 10 } })
end

spec.test("a body comes to rest on a collider, with one contact", function()
  local contacts = {}
  events.on("contact", function(a, b)
    table.insert(contacts, { [a] = true, [b] = true })
  end)
  local ground = world.spawn({ collider = { size = vec(9, 1, 9), events = true } })
  local ball = world.spawn({ position = vec(0, 2), body = {}, collider = { shape = "ball" } })
  spec.tick(120)
  spec.near(ball:position(), vec(0, 1), 0.01)
  spec.equal(contacts, { { [ground] = true, [ball] = true } })
end)

spec.test("a moving sensor reports a fixed collider, also after a query has seen both", function()
  local seen = {}
  for _, event in ipairs({ "contact", "separate" }) do
    events.on(event, function()
      table.insert(seen, event)
    end)
  end
  world.spawn({ collider = {} })
  world.spawn({ velocity = vec(6, 0), collider = { sensor = true } })
  spec.equal({ #physics.overlap({}), #physics.overlap({}, { sensors = true }) }, { 1, 2 })
  spec.tick(30)
  spec.equal(seen, { "contact", "separate" })
end)

spec.test("layers decide what touches", function()
  world.spawn({ collider = { size = vec(9, 1, 9), layer = "road", hits = "wheel" } })
  local wheel = world.spawn({ position = vec(2, 1), body = {}, collider = { layer = "wheel" } })
  local other = world.spawn({ position = vec(-2, 1), body = {}, collider = {} })
  spec.tick(60)
  assert(wheel:position().y > 0.9 and other:position().y < -2)
end)

spec.test("queries see what was just spawned or moved, and obey their filter", function()
  local near = world.spawn({ position = vec(3, 0), collider = { layer = "near" } })
  local far = world.spawn({ children = { { position = vec(9, 0), tags = "far", collider = {} } } }):child("far")
  spec.equal({ physics.raycast(vec(0, 0), vec(2, 0), 99) }, { near, 2.5, vec(2.5, 0), vec(-1, 0) })
  for _, filter in ipairs({ { tag = "far" }, { layers = "default" }, { exclude = near } }) do
    spec.equal(physics.raycast(vec(0, 0), vec(1, 0), 99, filter), far)
  end
  spec.tick()
  near:set_position(vec(3, 5))
  far:set_position(vec(20, 0))
  spec.equal(select(2, physics.raycast(vec(0, 0), vec(1, 0), 99)), 19.5)
  spec.equal(physics.overlap({ shape = "ball", position = vec(3, 5.9) }), { near })
  near:destroy()
  spec.equal(physics.overlap({ shape = "ball", position = vec(3, 5.9) }), {})
end)

spec.test("a sweep meets a thin wall at any speed", function()
  local wall = world.spawn({ position = vec(500, 0), collider = { size = vec(0.01, 9, 9) } })
  local hit, distance = physics.sweep({ shape = "ball", radius = 1 }, vec(5000, 0))
  spec.equal(hit, wall)
  spec.near(distance, 499, 0.02)
end)

spec.test("a force lasts one tick and an impulse acts at once", function()
  physics.configure({ gravity = vector.zero })
  local body = world.spawn({ body = { mass = 2 } })
  body:apply_impulse(vec(2000, 0))
  body:apply_force(vec(0, 120))
  spec.tick(5)
  spec.near(body:velocity(), vec(1000, 1), 1e-3)
end)

for _, kind in ipairs({ "fixed", "hinge", "slider", "rope", "spring" }) do
  spec.test("a " .. kind .. " joint reads the weight that it holds", function()
    local spans = kind == "rope" or kind == "spring"
    local joint = physics.join({
      kind = kind,
      a = weight(vec(0, 0)),
      anchor_b = spans and vec(0, 2) or nil,
      stiffness = 1000,
      damping = 200,
    })
    spec.tick(180)
    spec.near(joint:force(), vec(0, 10 * G), 0.5)
  end)
end

-- rapier solves a few joints one by one, and many side by side.
local function check_off_centre(kind, count, substeps)
  world.clear()
  physics.configure({ substeps = substeps })
  local joints = {}
  for index = 1, count do
    local at = vec(index % 17, math.floor(index / 17)) * 4
    local block = world.spawn({ position = at, body = { can_sleep = false }, collider = { size = 2, mass = 10 } })
    joints[index] = physics.join({
      kind = kind,
      a = block,
      anchor = at + vec(1, 0.7),
      axis = kind == "slider" and vec(1, 1) or nil,
      limits = kind ~= "fixed" and { -0.1, 0.1 } or nil,
    })
  end
  spec.tick(60)
  for _ = 1, 8 do
    spec.tick()
    for _, joint in ipairs(joints) do
      spec.near(joint:force(), vec(0, 10 * G), 1)
    end
  end
end

for _, count in ipairs({ 1, 300 }) do
  for _, kind in ipairs({ "fixed", "hinge", "slider" }) do
    spec.test(count .. " " .. kind .. " joints off the centre of mass read the weight, resting on any limit", function()
      for _, substeps in ipairs({ 1, 4, 5, 16 }) do
        check_off_centre(kind, count, substeps)
      end
    end)
  end
end

for _, warm in ipairs({ false, true }) do
  spec.test("a motor stops at its limit, with warm_joints " .. tostring(warm), function()
    local arm = weight(vec(0, 0))
    physics.join({ kind = "hinge", a = arm, limits = { -0.5, 0.5 }, motor = { speed = 3 } })
    physics.configure({ warm_joints = warm })
    spec.tick(120)
    spec.near(arm:rotation().z, 0.5, 0.01)
  end)
end

spec.test("a joint breaks above its force, with an event, and goes with its body", function()
  local broken = {}
  events.on("break", function(joint, force)
    broken[joint] = math.round(force)
  end)
  local held = weight(vec(5, 0))
  local weak, strong =
    physics.join({ a = weight(vec(0, 0)), break_force = 90 }), physics.join({ a = held, break_force = 110 })
  spec.tick(30)
  spec.equal({ broken, weak:exists(), strong:exists() }, { { [weak] = 98 }, false, true })
  held:destroy()
  spec.equal(strong:exists(), false)
end)

spec.test("a motor with a target goes there, with or without a stiffness", function()
  physics.configure({ gravity = vector.zero })
  for _, motor in ipairs({ { target = 1 }, { target = 1, stiffness = 200 } }) do
    world.clear()
    local sled, arm = weight(vec(0, 0)), weight(vec(0, 5))
    physics.join({ kind = "slider", a = sled, motor = motor })
    physics.join({ kind = "hinge", a = arm, motor = motor })
    spec.tick(400)
    spec.near(sled:position().x, 1, 0.01)
    spec.near(arm:rotation().z, 1, 0.01)
  end
end)

spec.test("motors drive hinges and sliders within their limits", function()
  local wheel, sled = weight(vec(0, 0)), weight(vec(0, 5))
  local axle = physics.join({ kind = "hinge", a = wheel, motor = { speed = 2 } })
  physics.join({ kind = "slider", a = sled, motor = { speed = 3, max_force = 500 }, limits = { -1, 1 } })
  spec.tick(90)
  spec.near(wheel:spin(), vec(0, 0, 2), 0.01)
  spec.near(sled:position(), vec(1, 5), 0.02)
  axle:set_motor({ speed = -1 })
  spec.tick(5)
  spec.near(wheel:spin().z, -1, 0.01)
end)
