local function log_contacts()
  local log = {}
  for _, event in ipairs({ "contact", "separate" }) do
    events.on(event, function()
      log[#log + 1] = event
    end)
  end
  return log
end

local function floor_and_crate()
  local floor = world.spawn({ position = vec(0, -0.5), collider = { size = vec(20, 1, 20), events = true } })
  return floor, world.spawn({ position = vec(0, 0.5), body = {}, collider = { mass = 3 } })
end

local function found_at(x, y)
  return physics.overlap({ position = vec(x, y), size = 0.1 })[1]
end

spec.test("set_collider changes the shape and the mass, and every contact gets its end", function()
  local log = log_contacts()
  local _, crate = floor_and_crate()
  spec.tick(120)
  crate:set_collider({ size = 0.5, mass = 1.5 })
  spec.equal({ log, crate:mass(), found_at(0, 0.9) }, { { "contact", "separate" }, 1.5 })
  spec.tick(120)
  spec.near(crate:position().y, 0.25, 0.01)
  crate:set_collider(nil)
  spec.tick(60)
  assert(crate:position().y < -3)
  spec.equal(log, { "contact", "separate", "contact", "separate" })
end)

spec.test("a separate handler may destroy the entity that is being changed", function()
  local _, crate = floor_and_crate()
  spec.tick(10)
  events.on("separate", function()
    crate:destroy()
  end)
  crate:set_collider({ size = 2 })
  assert(not crate:exists())
end)

spec.test("a collider that cannot be made leaves the old one", function()
  local _, crate = floor_and_crate()
  spec.fails(function()
    crate:set_collider({ { size = 9 }, { shape = "polygon", points = { vec(0, 0), vec(0, 0), vec(0, 0) } } })
  end, "enclose no space")
  spec.equal({ found_at(0, 0.9), found_at(0, 3), crate:mass() }, { crate, nil, 3 })
end)

spec.test("set_colliding drops a sleeping body through the floor, and makes the floor solid again", function()
  local log = log_contacts()
  local floor, crate = floor_and_crate()
  spec.tick(300)
  floor:set_colliding(false)
  spec.equal(found_at(5, -0.5), nil)
  spec.tick(60)
  assert(crate:position().y < -3)
  spec.equal(log, { "contact", "separate" })
  floor:set_colliding(true)
  spec.equal(found_at(5, -0.5), floor)
  crate:teleport(vec(0, 1))
  spec.tick(120)
  spec.near(crate:position().y, 0.5, 0.01)
end)

spec.test("a collider that is switched on again where it stands makes contact again", function()
  local log = log_contacts()
  local gate = world.spawn({ collider = { sensor = true } })
  local ghost = world.spawn({ body = { gravity_scale = 0 }, collider = { mass = 3 } })
  for _, subject in ipairs({ gate, ghost }) do
    for _, colliding in ipairs({ false, true }) do
      spec.tick(200)
      subject:set_colliding(colliding)
      spec.equal(ghost:mass(), 3)
    end
  end
  spec.tick(2)
  spec.equal(log, { "contact", "separate", "contact", "separate", "contact" })
end)

spec.test("set_parent keeps the place in the world, and the new parent then carries and hides it", function()
  local hand = world.spawn({ position = vec(5, 0), rotation = math.pi / 2, scale = 2 })
  local sword = world.spawn({ position = vec(5, 4), children = { { position = vec(1, 0), tags = "tip" } } })
  sword:set_parent(hand)
  spec.near(sword:position(), vec(2, 0), 1e-5)
  spec.equal({ sword:scale(), sword:parent(), hand:children() }, { vec(0.5, 0.5, 0.5), hand, { sword } })
  hand:set_velocity(vec(0, 1))
  spec.tick(60)
  spec.near(sword:child("tip"):to_world(), vec(6, 5), 1e-3)
  sword:set_parent(nil)
  spec.tick(60)
  hand:destroy()
  spec.near(sword:position(), vec(5, 5), 1e-3)
end)

spec.test("a body that is picked up becomes part of its carrier, and can be dropped", function()
  local log = log_contacts()
  local _, crate = floor_and_crate()
  local joint = physics.join({ kind = "rope", a = crate, anchor_b = vec(0, 9) })
  local drone = world.spawn({ position = vec(0, 3), body = { gravity_scale = 0 }, collider = { mass = 2 } })
  spec.tick(60)
  crate:set_parent(drone)
  spec.equal({ log, joint:exists() }, { { "contact", "separate" }, false })
  spec.near(drone:mass(), 5, 1e-4)
  drone:teleport(vec(4, 8))
  spec.equal({ found_at(4, 5.5), found_at(0, 0.5) }, { crate })
  spec.tick(5)
  crate:set_parent(nil)
  crate:set_body_kind("dynamic")
  spec.near(drone:mass(), 2, 1e-4)
  spec.near(crate:mass(), 3, 1e-4)
  spec.tick(180)
  spec.near(crate:position(), vec(4, 0.5), 0.05)
  spec.near(drone:position(), vec(4, 8), 0.01)
end)

spec.test("set_parent refuses a loop, too deep a chain and a parent with no size", function()
  local top = world.spawn({})
  local bottom = top
  for _ = 1, 30 do
    bottom = world.spawn({ parent = bottom })
  end
  local function fails(child, parent, text)
    spec.fails(function()
      child:set_parent(parent)
    end, text)
  end
  fails(top, bottom, "under itself")
  fails(world.spawn({ children = { {} } }), bottom, "32 levels")
  fails(top, world.spawn({ scale = 0 }), "scale of 0")
  world.spawn({}):set_parent(bottom)
end)
