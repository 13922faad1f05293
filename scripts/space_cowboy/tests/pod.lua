local course = require("tests.support.course")
local pod = require("pod")

local tuning = data.space_cowboy.pod

spec.test("the hover force is the proportional height times a constant", function()
  for _, case in ipairs({ { 0.25, 0.75 }, { 0.5, 0.5 }, { 1.5, 0 } }) do
    pod.entity:teleport(vec(0, case[1] * tuning.hover_height, 0))
    spec.near(pod.hover_force(), case[2] * tuning.hover_force, 1)
  end
end)

spec.test("the pod settles where the hover force carries its weight", function()
  course.clear()
  tuning.sway.acceleration = { 0, 0 }
  spec.tick(300)
  spec.near(pod.position.y, tuning.hover_height * (1 - tuning.mass * 9.81 / tuning.hover_force), 0.02)
end)

for key, direction in pairs({
  a = vec(-1, 0, 0),
  left = vec(-1, 0, 0),
  d = vec(1, 0, 0),
  right = vec(1, 0, 0),
  w = vec(0, 0, -1),
  up = vec(0, 0, -1),
  s = vec(0, 0, 1),
  down = vec(0, 0, 1),
}) do
  spec.test("the key " .. key .. " moves the pod its way", function()
    spec.input({ down = key })
    spec.tick(20)
    spec.near(vector.normalize(pod.position * vec(1, 0, 1)), direction, 0.05)
  end)
end

spec.test("strafing accelerates, and drag limits and then ends it", function()
  course.clear()
  spec.input({ down = "d" })
  spec.near(pod.velocity.x, tuning.strafe_acceleration / 60, 0.05)
  spec.tick(50)
  spec.near(pod.velocity.x, tuning.strafe_acceleration / tuning.drag, 1.5)
  pod.entity:teleport(vec(0, 2, 0))
  spec.input({ up = "d" })
  spec.tick(90)
  spec.near(pod.velocity.x, 0, 0.6)
end)

spec.test("the pod stays within its limits", function()
  course.clear()
  local half_width = data.space_cowboy.track.half_width
  spec.input({ down = { "a", "w" } })
  spec.tick(120)
  spec.equal({ pod.position.x, pod.position.z }, { -half_width, -tuning.fore_limit })
  spec.input({ up = { "a", "w" }, down = { "d", "s" } })
  spec.tick(180)
  spec.equal({ pod.position.x, pod.position.z }, { half_width, tuning.aft_limit })
end)

spec.test("left alone, the pod sways at its frequency", function()
  course.clear()
  local turns, heading = 0, 1
  for _ = 1, math.round(60 * 3.25 / tuning.sway.hertz[1]) do
    spec.tick()
    if pod.velocity.x * heading < 0 then
      turns, heading = turns + 1, -heading
    end
  end
  spec.equal(turns, 6)
  spec.near(pod.position.x, 0, 0.5)
end)

spec.test("an edit of the handling shows in the next tick", function()
  spec.tick(30)
  tuning.strafe_acceleration, tuning.drag = 600, 0
  local before = pod.velocity.x
  spec.input({ down = "d" })
  spec.near(pod.velocity.x - before, 10, 0.05)
end)
