local course = require("tests.support.course")
local run = require("run")

local AUTOPILOT = { autopilot = true }

-- `moonrail run space_cowboy --seeds 1..100 --set autopilot=true --ticks 6000` flies a hundred.
for seed = 1, 10 do
  spec.test("the autopilot reaches 200 m/s within five minutes on seed " .. seed, function()
    while run.result.speed < 200 and run.result.time < 300 and not course.crashed() do
      spec.tick(120)
    end
    assert(run.result.speed >= 200 and not course.crashed())
  end, { seed = seed, settings = AUTOPILOT })
end

spec.test("the autopilot holds 1,000 m/s with only a player's axes", function()
  local used = {}
  rules.wrap("space_cowboy.steer", function(inner)
    local strafe, thrust = inner()
    used[strafe], used[thrust] = true, true
    return strafe, thrust
  end)
  data.space_cowboy.track.start_speed, data.space_cowboy.track.speed_step = 1000, 0
  -- These sections were planned for the old speed.
  world.destroy_all("obstacle")
  spec.tick(3600)
  spec.equal({ run.phase, used }, { "flying", { [-1] = true, [0] = true, [1] = true } })
end, { settings = AUTOPILOT })

for seed = 1, 15 do
  for _, habit in ipairs({
    { "nobody steers" },
    { "hugs the left edge", "a" },
    { "hugs the right edge", "d" },
  }) do
    spec.test("a pod that " .. habit[1] .. " crashes on seed " .. seed, function()
      spec.input({ down = habit[2] })
      spec.tick_until(course.crashed, 45 * 60)
    end, { seed = seed })
  end
end
