local island = require("island")
local keeper = require("keeper")
local lamps = require("lamps")
local view = require("view")

local function at()
  return island.keeper:position()
end

local function put(position)
  island.keeper:teleport(position)
  spec.tick(30)
end

--- Turns the camera toward each place in turn, and runs there.
local function run_through(...)
  spec.input({ down = "w" })
  for _, place in ipairs({ ... }) do
    spec.tick_until(function()
      view.yaw = math.atan2(at().x - place[1], at().z - place[2])
      return vector.magnitude(vec(at().x - place[1], at().z - place[2])) < 0.25
    end, 600)
  end
  spec.input({ up = "w" })
end

local function hop_through(...)
  for _, place in ipairs({ ... }) do
    view.yaw = math.atan2(at().x - place[1], at().z - place[2])
    spec.input({ down = "w" })
    spec.tick(10)
    spec.input({ press = "space" })
    run_through(place)
    spec.tick(30)
  end
end

local function light()
  local before = lamps.count()
  spec.input({ press = "e" })
  spec.equal(lamps.count(), before + 1)
end

spec.test("the mouse turns the camera, and forward follows it", function()
  spec.tick(10)
  spec.equal(spec.observe().cursor, "locked")
  local start = at()
  spec.input({ motion = { math.pi / 2 / data.lamplighter.tuning.camera.mouse_turn, 0 } })
  assert(camera.position().x < start.x - 3)
  spec.input({ down = "w" })
  spec.tick(20)
  assert(at().x > start.x + 1)
  spec.near(at().z, start.z, 0.1)
end)

spec.test("the right stick looks, upside down if the player asks", function()
  spec.tick(10)
  local before = camera.position().y
  spec.input({ push = { pad_right_stick_up = 1 } })
  spec.tick(10)
  assert(camera.position().y > before + 1)
end, { settings = { invert_look = true } })

spec.test("running aslant is no faster", function()
  spec.input({ down = { "w", "d" } })
  spec.tick(20)
  spec.near(vector.magnitude(keeper.velocity), data.lamplighter.tuning.run_speed, 0.01)
end)

spec.test("the camera stays on this side of a wall", function()
  put(vec(-6.5, 2.6, 1.5))
  assert(camera.position().z < 2.8)
end)

spec.test("a crate can be pushed", function()
  local crate = world.nearest("crate", vec(12, 2, 6))
  put(vec(12, 2.6, 7.5))
  spec.input({ down = "w" })
  spec.tick(90)
  assert(crate:position().z < 5)
end)

spec.test("the sea sends the keeper back to the jetty", function()
  put(vec(0, 2, 27))
  spec.input({ down = "s" })
  spec.tick_until(function()
    return table.find(spec.observe().sounds, "assets/splash.wav")
  end, 120)
  spec.input({ up = "s" })
  spec.tick(30)
  spec.near(at().y, 1.76, 0.05)
end)

spec.test("a lamp is lit only from nearby, and only once", function()
  spec.input({ press = "pad_west" })
  spec.equal(lamps.count(), 0)
  run_through({ -1.5, 10.5 })
  assert(spec.find_text("light the lamp"))
  spec.input({ press = "pad_west" })
  spec.input({ press = "pad_west" })
  spec.equal({ lamps.count(), world.count("flame") }, { 1, 1 })
  assert(table.find(spec.observe().sounds, "assets/lit.wav"))
end)

spec.test("the pause menu frees the pointer", function()
  spec.input({ press = "escape" })
  spec.equal(spec.observe().cursor, "arrow")
  spec.click("Resume")
  spec.equal(spec.observe().cursor, "locked")
end)

spec.test("every lamp can be reached, and the last wakes the lighthouse", function()
  run_through({ 0, 18 }, { 0, 27.5 })
  light()
  run_through({ 0, 18 }, { -1.5, 10.5 })
  light()
  run_through({ -1, 5 }, { 0, -2 }, { -6, -3 }, { -13.5, -3 })
  light()
  run_through({ -6, -3 }, { -2, -7 }, { 1, -10.5 })
  light()
  run_through({ -2, -7 }, { 1, 1 }, { 7, 3.2 })
  light()
  run_through({ 19.5, 3 })
  hop_through({ 22.5, 3 }, { 25.6, 1.5 }, { 28, -1.2 }, { 28.4, -4.4 })
  light()
  spec.equal(game.outcome(), "won")
  spec.equal(store.get_record("seconds"), lamps.seconds)
  spec.tick(200)
  spec.click("Play again")
  assert(spec.observe().requests[#spec.observe().requests].restart)
end)
