spec.test("a stick gives an axis its values between, and is down from a half until it falls well back", function()
  local seen = {}
  for index, amount in ipairs({ 0.2, 0.6, 0.4, 0.6, 0.2 }) do
    spec.input({ push = { pad_left_stick_left = amount } })
    spec.near(input.axis("port", "starboard"), -amount, 0.002)
    seen[index] = input.pressed("port") and "pressed" or input.released("port") and "released" or input.down("port")
  end
  spec.equal(seen, { false, "pressed", true, true, "released" })
  spec.input({ down = "d" })
  spec.near(input.axis("port", "starboard"), 0.8, 0.002)
  spec.input({ focus = false })
  spec.equal({ input.strength("port"), input.strength("starboard") }, { 0, 0 })
end)

spec.test("each player has a pad, and the first has the keyboard too", function()
  spec.input({ player = 3, plugged = true, down = "pad_south" })
  spec.equal({ input.pressed("fire"), input.pressed("fire", 3), input.down("fire", 1) }, { true, true, false })
  spec.equal({ input.has_pad(), input.has_pad(3), input.has_pad(1) }, { true, true, false })
  spec.input({ down = "a" })
  spec.equal({ input.axis("port", "starboard", 1), input.axis("port", "starboard", 3) }, { -1, 0 })
  spec.fails(function()
    input.down("fire", 5)
  end, "from 1 to 4")
end)

spec.test("hints follow the device that was pressed last", function()
  spec.equal(input.keys("fire")[1], "mouse_left")
  spec.input({ press = "pad_north" })
  spec.equal({ input.uses_pad(), input.keys("fire") }, { true, { "pad_south", "mouse_left" } })
  spec.input({ press = "f12" })
  spec.equal({ input.uses_pad(), input.keys("fire")[1] }, { false, "mouse_left" })
end)

spec.test("a held button repeats", function()
  spec.input({ down = "pad_south" })
  local ticks = {}
  for tick = 1, 40 do
    spec.tick()
    ticks[#ticks + 1] = input.repeated("fire") and tick or nil
  end
  spec.equal(ticks, { 24, 30, 36 })
end)

spec.test("a rumble is asked for one player or for all, and a bad one is refused", function()
  input.rumble({ strength = 0.5, seconds = 2, player = 3 })
  input.rumble({ seconds = 0.25 })
  spec.tick()
  local requests = spec.observe().requests
  spec.equal(requests[1].rumble, { strength = 0.5, seconds = 2, player = 3 })
  spec.equal(requests[2].rumble, { strength = 1, seconds = 0.25 })
  assert(not pcall(input.rumble, { strength = 2 }) and not pcall(input.rumble, { player = 5 }))
end)

spec.test("the pointer starts in the middle of the canvas", function()
  spec.equal(input.pointer(), vec(640, 360))
end)
