local course = require("tests.support.course")
local pod = require("pod")

local function degrees(tag, axis)
  return math.deg(pod.entity:child(tag):rotation()[axis])
end

spec.test("the body banks to 25 degrees each way, never more, and a spring rights it", function()
  course.clear()
  for _, turn in ipairs({ { "a", 25 }, { "d", -25 } }) do
    spec.input({ down = turn[1] })
    for _ = 1, 60 do
      spec.tick()
      assert(math.abs(degrees("frame", "z")) < 25.001)
    end
    spec.near(degrees("frame", "z"), turn[2], 0.2)
    spec.input({ up = turn[1] })
  end
  assert(degrees("frame", "z") < -20, "it takes time to right itself")
  spec.tick(60)
  spec.near(degrees("frame", "z"), 0, 0.2)
end)

spec.test("the wings turn at 120 degrees a second up to 15", function()
  spec.input({ down = "a" })
  spec.tick(4)
  spec.near(degrees("left_wing", "z"), 10, 0.01)
  spec.tick(20)
  spec.near(degrees("right_wing", "z"), 15, 0.01)
  spec.input({ up = "a", down = "d" })
  spec.near(degrees("left_wing", "z"), 13, 0.01)
  spec.tick(20)
  spec.near(degrees("left_wing", "z"), -15, 0.01)
end)

spec.test("the shadow lies under the pod and spreads with its height", function()
  spec.input({ down = "a" })
  spec.tick(40)
  local shadow = world.tagged("shadow")[1]
  local low = shadow:scale().x
  spec.equal(shadow:position(), pod.position * vec(1, 0, 1))
  pod.entity:teleport(vec(0, 6, 0))
  spec.tick()
  assert(shadow:scale().x > low * 1.5)
end)

spec.test("the engines turn with thrust", function()
  local most = data.space_cowboy.animation.engines.max_degrees
  spec.input({ down = "w" })
  spec.tick(20)
  spec.near(degrees("left_engine", "x"), -most, 0.01)
  spec.input({ up = "w", down = "s" })
  spec.tick(40)
  spec.near(degrees("right_engine", "x"), most, 0.01)
end)

for _, id in ipairs({ "left_wing", "right_engine" }) do
  spec.test("the " .. id .. " lags behind a jolt, swings past its place and settles", function()
    local part = pod.entity:child(id)
    local rest, least, most = part:position().x, 0, 0
    data.space_cowboy.pod.drag, data.space_cowboy.pod.sway.acceleration = 0, { 0, 0 }
    pod.entity:set_velocity(vec(8, 0, 0))
    spec.tick(4)
    assert(part:position().x < rest - 0.03, "it lags")
    for _ = 1, 110 do
      spec.tick()
      least, most = math.min(least, part:position().x - rest), math.max(most, part:position().x - rest)
    end
    assert(most > 0.01 and most < -least, "it swings back, less far")
    spec.near(part:position().x, rest, 0.002)
  end)
end
