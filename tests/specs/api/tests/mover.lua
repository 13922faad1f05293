local SHAPES = { box = { size = vec(0.8, 1, 0.8) }, capsule = { shape = "capsule", radius = 0.4, length = 0.2 } }

local function block(x, y, width, height, more)
  local collider = table.clone(more or {})
  collider.size = vec(width, height, 10)
  return world.spawn({ position = vec(x, y), collider = collider })
end

--- It rises from the origin toward `side`.
local function ramp(side, degrees)
  local angle = math.rad(degrees)
  local collider = { size = vec(20, 1, 10), position = vec(10 * side, -0.5) }
  return world.spawn({ rotation = angle * side, collider = collider })
end

local function new_hero(collider, x, y, mover)
  local hero = { velocity = vector.zero, mover = mover, airborne = 0 }
  hero.entity = world.spawn({ position = vec(x, y), body = { kind = "kinematic" }, collider = collider })

  function hero.run(speed, ticks, before_tick)
    hero.airborne = 0
    for tick = 1, ticks do
      hero.velocity, hero.ground, hero.wall, hero.normal =
        hero.entity:move_and_slide(vec(speed, hero.velocity.y - 20 / 60), hero.mover)
      hero.airborne = hero.airborne + (hero.ground and 0 or 1)
      if before_tick then
        before_tick(tick)
      end
      spec.tick()
    end
    return hero.entity:position()
  end

  return hero
end

for name, shape in pairs(SHAPES) do
  for _, side in ipairs({ 1, -1 }) do
    local function test(title, body)
      spec.test(string.format("a %s going %s %s", name, side == 1 and "right" or "left", title), body)
    end

    test("crosses tiles at full speed, and stops at a wall", function()
      for x = -2, 12 do
        block(x * side, -0.5, 1, 1)
      end
      local wall = block(12 * side, 2, 1, 4)
      local hero = new_hero(shape, 0, 2)
      spec.near(hero.run(0, 60), vec(0, 0.51), 0.006)
      spec.near(hero.run(5 * side, 120), vec(10 * side, 0.51), 0.01)
      spec.equal({ hero.airborne, hero.wall }, { 0 })
      spec.near(hero.run(500 * side, 5), vec(11.09 * side, 0.51), 0.01)
      spec.equal(hero.wall, wall)
      spec.near(hero.normal, vec(-side, 0), 0.02)
      spec.near(hero.velocity, vector.zero, 0.5)
    end)

    test("walks up and down a slope, and stands still on it", function()
      block(0, -0.5, 60, 1)
      local slope = ramp(side, 40)
      local hero = new_hero(shape, -2 * side, 0.6)
      hero.run(0, 20)
      local top = hero.run(4 * side, 120)
      spec.near(top.x, 6 * side, 0.03)
      spec.equal({ hero.airborne, hero.ground }, { 0, slope })
      spec.near(hero.run(0, 120), top, 0.01)
      spec.near(hero.run(-8 * side, 60), vec(-2 * side, 0.51), 0.04)
      spec.equal(hero.airborne, 0)
    end)

    test("cannot climb a steep slope, and slides down it", function()
      block(0, -0.5, 60, 1)
      ramp(side, 60)
      local hero = new_hero(shape, 2 * side, 6, { step_height = 0.3 })
      spec.near(hero.run(0, 120).y, 0.51, 0.02)
      spec.near(hero.run(4 * side, 120).y, 0.51, 0.02)
    end)

    for _, speed in ipairs({ 1, 6 }) do
      test("at " .. speed .. " m/s takes a low step, and not a high one", function()
        block(0, -0.5, 60, 1)
        block(11 * side, 0, 20, 0.5)
        block(13 * side, 0.25, 20, 0.7)
        local hero = new_hero(shape, 0, 0.6)
        spec.near(hero.run(speed * side, 90), vec(0.6 * side, 0.51), 0.04)
        hero.mover = { step_height = 0.3 }
        spec.near(hero.run(speed * side, 240), vec(2.6 * side, 0.76), 0.04)
        spec.near(hero.run(-speed * side, 180 / speed).y, 0.51, 0.01)
        spec.equal(hero.airborne, 0)
      end)
    end

    test("falls freely down a wall of tiles", function()
      for y = -30, 1 do
        block(side, y, 1, 1)
      end
      spec.near(new_hero(shape, 0, 0).run(3 * side, 60), vec(0.09 * side, -20 * 61 / 120), 0.03)
    end)
  end

  spec.test("a " .. name .. " jumps through a one-way platform, hits a ceiling, lands and drops", function()
    local floor = block(0, -0.5, 10, 1)
    local platform = block(0, 1.5, 4, 0.2, { layer = "ledge" })
    block(0, 4, 10, 1)
    local hero = new_hero(shape, 0, 0.6, { one_way = "ledge" })
    hero.velocity = vec(0, 30)
    spec.near(hero.run(0, 5).y, 2.99, 0.01)
    spec.near(hero.run(0, 25).y, 2.11, 0.01)
    spec.equal(hero.ground, platform)
    hero.mover = { ignore = "ledge" }
    hero.run(0, 10)
    hero.mover = { one_way = "ledge" }
    hero.run(0, 40)
    spec.equal(hero.ground, floor)
  end)

  for _, motion in ipairs({ vec(3, 0), vec(-2, 4), vec(2, -8) }) do
    for _, how in ipairs({ "velocity", "set_position" }) do
      spec.test(string.format("a %s rides a platform that moves %s by %s", name, tostring(motion), how), function()
        local platform = block(0, -0.5, 3, 1)
        platform:set_body_kind("kinematic")
        local hero = new_hero(shape, 0, 0.6)
        hero.run(0, 20)
        platform:set_velocity(how == "velocity" and motion or vector.zero)
        local at = hero.run(0, 60, how == "set_position" and function(tick)
          platform:set_position(vec(0, -0.5) + motion * tick / 60)
        end)
        spec.near(at, vec(0, 0.51) + motion, 0.01)
        spec.equal(hero.airborne, 0)
        platform:teleport(vec(100, 100))
        spec.near(hero.run(0, 1), at, 0.02)
      end)
    end
  end

  spec.test("a " .. name .. " that is wedged between steep slopes has ground to jump from", function()
    ramp(1, 60)
    ramp(-1, 60)
    local hero = new_hero(shape, 0.3, 4)
    hero.run(0, 90)
    hero.run(0, 30)
    spec.equal(hero.airborne, 0)
  end)
end

spec.test("a character leaves the ground that it was spawned in, and sets off sensors", function()
  block(0, -0.5, 20, 1)
  local coin = block(3, 0.5, 0.2, 0.2, { sensor = true })
  events.on("contact", function()
    coin:destroy()
  end)
  spec.near(new_hero(SHAPES.box, 0, 0.3).run(5, 60), vec(5, 0.51), 0.01)
  assert(not coin:exists())
end)

spec.test("move_and_slide says what it needs", function()
  local function fails(blueprint, mover, text)
    spec.fails(function()
      world.spawn(blueprint):move_and_slide(vec(1, 0), mover)
    end, text)
  end
  fails({}, nil, "has no body")
  fails({ body = {}, collider = {} }, nil, "must be kinematic")
  fails({ body = { kind = "kinematic" }, collider = { {}, {} } }, nil, "only one solid collider")
  fails({ body = { kind = "kinematic" } }, { max_slope = 45 }, "max_slope: expected radians")
end)

local FLOATING = { floating = true }

for name, heading in pairs({ north = vec(0, 1), south = vec(0, -1), east = vec(1, 0), west = vec(-1, 0) }) do
  local left = vec(-heading.y, heading.x)

  --- Returns how far it gets ahead, and to the left.
  local function drift(collider)
    local hero = world.spawn({ body = { kind = "kinematic" }, collider = collider })
    for _ = 1, 120 do
      local _, ground = hero:move_and_slide(heading * 4, FLOATING)
      spec.equal(ground, nil)
      spec.tick()
    end
    return vec(vector.dot(hero:position(), heading), vector.dot(hero:position(), left))
  end

  spec.test("a floating ball going " .. name .. " slides round a pillar", function()
    world.spawn({ position = heading * 2 + left * 0.3, collider = { shape = "ball", radius = 1 } })
    local reached = drift({ shape = "ball", radius = 0.4 })
    assert(reached.x > 5)
    spec.near(reached.y, -1.11, 0.03)
  end)

  spec.test("a floating box going " .. name .. " slides along a slanted wall", function()
    local rotation = math.atan2(heading.y, heading.x) + math.pi / 4
    world.spawn({ position = heading * 2, rotation = rotation, collider = { size = vec(1, 40, 10) } })
    spec.near(drift({ size = 0.8 }), vec(4.24, -3.76), 0.03)
  end)

  spec.test("a floating character is not carried by one to its " .. name, function()
    local other = world.spawn({ position = heading * 1.01, body = { kind = "kinematic" }, collider = { size = 1 } })
    local hero = world.spawn({ body = { kind = "kinematic" }, collider = { size = 1 } })
    for _ = 1, 30 do
      other:move_and_slide(left, FLOATING)
      local _, _, wall = hero:move_and_slide(heading, FLOATING)
      spec.equal(wall, other)
      spec.tick()
    end
    spec.near(hero:position(), vector.zero, 0.005)
  end)
end
