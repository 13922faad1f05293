spec.test("children follow their parent and go with it", function()
  local root =
    world.spawn({ scale = 2, children = { { tags = "arm", position = { 1, 0 }, children = { { tags = "hand" } } } } })
  local hand = root:child("hand")
  root:set_position(vec(10, 0))
  root:set_rotation(math.pi / 2)
  spec.near(hand:to_world(), vec(10, 2), 1e-5)
  spec.equal({ hand:parent(), root:children() }, { root:child("arm"), { root:child("arm") } })
  root:destroy()
  spec.equal({ hand:exists(), world.count(), world.count("hand") }, { false, 0, 0 })
end)

spec.test("a stale handle never names a newcomer", function()
  local old = world.spawn({})
  old:destroy()
  local cleared = world.spawn({})
  world.clear()
  world.spawn({})
  spec.equal({ old:exists(), cleared:exists() }, { false, false })
  spec.fails(function()
    old:position()
  end, "was destroyed")
end)

spec.test("a spawn that fails leaves nothing behind", function()
  spec.fails(function()
    world.spawn({ tags = "x", collider = {}, children = { {}, { body = {} } } })
  end, "a child cannot have a body")
  spec.equal({ world.count(), physics.overlap({ size = 9 }) }, { 0, {} })
end)

spec.test("bad options name the place, the value and the choices", function()
  local cases = {
    ['blueprint.look.shape: unknown shape "cub" (expected box, ball'] = { look = { shape = "cub" } },
    ['unknown field "postion" (did you mean "position"?'] = { postion = vec(1, 1) },
    ["blueprint.collider.radius: expected a number above 0, got 0"] = { collider = { shape = "ball", radius = 0 } },
    ["blueprint.position: expected a finite vector"] = { position = vec(0 / 0, 1) },
    ['got "red"'] = { tint = "red" },
  }
  for message, blueprint in pairs(cases) do
    spec.fails(function()
      world.spawn(blueprint)
    end, message)
  end
end)

spec.test("velocity, spin and lifetime need no body", function()
  local spark = world.spawn({ velocity = vec(6, 0), spin = 1, lifetime = 1 })
  spec.tick(30)
  spec.near(spark:position(), vec(3, 0), 1e-4)
  spec.near(spark:rotation().z, 0.5, 1e-5)
  spec.equal(
    spec.tick_until(function()
      return not spark:exists()
    end, 99),
    30
  )
end)

spec.test("the world's speed changes how many steps pass, not what they give", function()
  local heights = {}
  for _, speed in ipairs({ 1, 0.25, 4 }) do
    world.clear()
    world.set_speed(speed)
    local ball = world.spawn({ body = {}, collider = {} })
    spec.tick(8 / speed)
    heights[#heights + 1] = ball:position().y
  end
  assert(heights[1] < 0)
  spec.equal(heights, { heights[1], heights[1], heights[1] })
end)

spec.test("bulk operations reach every entity with the tag", function()
  local a, b = world.spawn({ tags = "t", position = vec(4, 0) }), world.spawn({ tags = "t", body = { mass = 1 } })
  local other = world.spawn({ position = vec(99, 0) })
  world.steer_all("t", { target = vec(4, 3), speed = 5 })
  spec.equal({ a:velocity(), b:velocity(), other:velocity() }, { vec(0, 5), vec(4, 3), vector.zero })
  world.set_velocity_all("t", vec(1, 0))
  world.accelerate_all("t", vec(60, 0))
  world.confine_all("t", { min = vec(-3, -3), max = vec(3, 3) })
  spec.equal({ a:position(), a:velocity(), b:velocity() }, { vec(3, 0), vec(-2, 0), vec(2, 0) })
  world.confine_all("t", { min = vec(-2, -2), max = vec(2, 2), edge = "wrap" })
  spec.equal(a:position(), vec(-1, 0))
  a:remove_tag("t")
  world.destroy_all("t")
  spec.equal({ a:exists(), b:exists(), other:exists() }, { true, false, true })
end)

spec.test("colours mix and fade", function()
  spec.equal({ draw.mix("#000", "#1a2b3c", 1), draw.alpha({ 1, 0, 0.2 }, 0.5) }, { "#1a2b3cff", "#ff003380" })
end)

spec.test("the camera maps between the canvas and the world", function()
  camera.set({ position = vec(10, 5), height = 36 })
  spec.near(camera.to_world(vec(660, 340)), vec(11, 6), 1e-4)
  spec.near(camera.to_screen(vec(11, 6)), vec(660, 340), 1e-2)
end)
