spec.test("a tick goes timers, tick, step, draw", function()
  local seen = {}
  for _, event in ipairs({ "draw", "step", "tick" }) do
    events.on(event, function()
      table.insert(seen, event)
    end)
  end
  timer.after(0, function()
    table.insert(seen, "timer")
  end)
  spec.tick()
  spec.equal(seen, { "timer", "tick", "step", "draw" })
end)

spec.test("timers repeat, end and wait by the tick", function()
  local seen = {}
  local function note()
    table.insert(seen, game.tick())
  end
  local repeating = timer.every(0.5, note)
  timer.run(function()
    timer.wait(0.25)
    note()
  end)
  spec.tick(70)
  events.off(repeating)
  spec.tick(70)
  spec.equal(seen, { 16, 30, 60 })
end)

spec.test("a tween ends on exactly 1", function()
  local amounts = {}
  timer.tween(4 / 60, function(amount)
    table.insert(amounts, amount)
  end, "in")
  spec.tick(9)
  spec.equal(amounts, { 1 / 64, 1 / 8, 27 / 64, 1 })
end)

spec.test("actions follow their keys, and losing the focus lets go", function()
  spec.input({ down = "left" })
  spec.equal({ input.pressed("left"), input.axis("left", "right"), input.keys("left") }, { true, -1, { "a", "left" } })
  spec.tick()
  spec.equal({ input.pressed("left"), input.down("left") }, { false, true })
  spec.input({ focus = false })
  spec.equal({ input.released("left"), input.down("left"), input.focused() }, { true, false, false })
end)

spec.test("named random streams do not disturb each other", function()
  math.randomseed(5)
  local first = random.number(2, 3)
  math.randomseed(5)
  random.integer(1, 9, "other")
  spec.equal(random.number(2, 3), first)
  local seen = {}
  for _ = 1, 99 do
    seen[random.integer(-1, 1)] = true
  end
  spec.equal(seen, { [-1] = true, [0] = true, [1] = true })
end)

spec.test("a force from a step handler acts on the next step, at any speed", function()
  local function pushed_at(speed)
    world.clear()
    world.set_speed(speed)
    local body = world.spawn({ body = { mass = 1, inertia = 1, gravity_scale = 0 } })
    local steps, reached = 0, nil
    events.on("step", function()
      if not reached then
        steps = steps + 1
        body:apply_force(vec(60, 0))
        body:apply_torque(6)
        reached = steps == 13 and vec(body:velocity().x, body:spin().z) or nil
      end
    end)
    spec.tick(30)
    return reached
  end
  local usual = pushed_at(1)
  spec.near(usual.x, 12, 1e-3)
  spec.near(usual.y, 1.2, 1e-3)
  spec.equal({ pushed_at(4), pushed_at(0.5) }, { usual, usual })
end)
