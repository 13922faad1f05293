local course = require("tests.support.course")

--- How wide a fixed span ahead looks, and how far from level.
local function span()
  local ahead = camera.position() + vec(0, 0, -500)
  return camera.to_screen(ahead + vec(100, 0, 0)) - camera.to_screen(ahead - vec(100, 0, 0))
end

local function speed_up_and_bank()
  course.clear()
  spec.tick(60)
  local slow = span()
  data.space_cowboy.track.start_speed = 200
  spec.input({ down = "a" })
  spec.tick(40)
  return slow, span()
end

spec.test("the view widens with speed, rolls with the pod and has streaks", function()
  local slow, fast = speed_up_and_bank()
  assert(fast.x < slow.x * 0.9 and math.abs(fast.y) > 5)
  spec.equal(world.count("streaks"), 1)
end)

spec.test("reduced motion keeps the view steady and without streaks", function()
  local slow, fast = speed_up_and_bank()
  spec.near(fast, slow, 0.1)
  spec.equal(world.count("streaks"), 0)
end, { reduced_motion = true })
