local course = require("tests.support.course")
local lane = require("lane")
local run = require("run")
local sections = require("sections")
local track = require("track")

local tuning = data.space_cowboy.obstacles

local function each_section(speed, check)
  local previous = track.sections[#track.sections]
  for index = 10, 40 do
    previous = sections.build(index, speed, previous)
    check(previous)
    previous.entity:destroy()
  end
end

spec.test("obstacles vary in kind, place, scale and turn, within bounds", function()
  local quarters, kinds, scales = {}, {}, {}
  each_section(100, function(section)
    for _, obstacle in ipairs(course.obstacles_of(section)) do
      local kind, id = course.kind_of(obstacle)
      local at, scale = obstacle:position(), obstacle:scale().x
      assert(scale >= kind.min_scale - 1e-6 and scale <= kind.max_scale + 1e-6)
      assert(at.z < 0 and at.z > -section.length)
      assert(math.abs(at.x) < data.space_cowboy.track.half_width + kind.radius * scale)
      quarters[math.floor(obstacle:rotation().y % (2 * math.pi) / (math.pi / 2)) + 1] = true
      kinds[id], scales[math.floor(3 * (scale - kind.min_scale) / (kind.max_scale - kind.min_scale)) + 1] = kind, true
    end
  end)
  spec.equal({ quarters, scales, kinds }, { { true, true, true, true }, { true, true, true }, tuning.kinds })
end)

spec.test("a place that overlaps another obstacle is rejected, and ten tries drop the obstacle", function()
  local tries = 0
  rules.wrap("space_cowboy.place_obstacle", function()
    tries = tries + 1
    return 40, 100
  end)
  local section = sections.build(9, 100, track.sections[2])
  spec.equal(#course.obstacles_of(section), 1)
  spec.equal(tries, 1 + 10 * (section.obstacles - 1))
end)

for _, speed in ipairs({ 20, 200, 1000 }) do
  spec.test("at " .. speed .. " m/s the lane is open and within the pod's acceleration", function()
    local handling, step = data.space_cowboy.pod, speed / 60
    each_section(speed, function(section)
      for along = step, section.length - step, math.max(step, 4) do
        local before, x, after = lane.at(section, along - step), lane.at(section, along), lane.at(section, along + step)
        local needed = (after - 2 * x + before) * 3600 + handling.drag * (after - before) * 30
        assert(math.abs(needed) < 0.6 * handling.strafe_acceleration)
        local box =
          { size = { handling.hit_box[1] + 2, 1, step }, position = section.entity:to_world(vec(x, 2, -along)) }
        spec.equal(physics.overlap(box, { layers = "obstacle" }), {})
      end
    end)
  end)
end

for seed = 1, 5 do
  spec.test("the start is clear on seed " .. seed, function()
    spec.input({ down = seed % 2 == 0 and "a" or "d" })
    spec.tick(190)
    spec.equal(run.phase, "flying")
  end, { seed = seed })
end

spec.test("a section is the same whatever happened before it was built", function()
  local last = track.sections[#track.sections]
  local layout = course.layout(last)
  spec.input({ down = { "w", "a" } })
  spec.tick(40)
  assert(math.random() < 1)
  track.rebuild_ahead()
  assert(#layout > 10 and not last.entity:exists())
  spec.equal(course.layout(track.section(last.index)), layout)
end)

spec.test("an edited obstacle rule changes the track ahead, but not under the pod", function()
  local under = course.layout(track.sections[1])
  rules.wrap("space_cowboy.obstacle_kind", function()
    return "wagon"
  end)
  track.rebuild_ahead()
  spec.equal(course.layout(track.sections[1]), under)
  local ahead = course.obstacles_of(track.sections[2])
  assert(#ahead > 10)
  for _, obstacle in ipairs(ahead) do
    assert(obstacle:has_tag("wagon"))
  end
end)

spec.test("an unknown kind is named", function()
  rules.wrap("space_cowboy.obstacle_kind", function()
    return "saloon"
  end)
  spec.fails(track.rebuild_ahead, "there is no saloon")
end)
