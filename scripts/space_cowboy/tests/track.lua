local course = require("tests.support.course")
local pod = require("pod")
local run = require("run")
local track = require("track")

local tuning = data.space_cowboy.track

local function cross(gates)
  spec.tick_until(function()
    return run.result.sections >= gates
  end, 3000)
end

spec.test("from the first tick every section scrolls at the start speed", function()
  local before = {}
  for _, section in ipairs(world.tagged("section")) do
    before[section] = section:position().z
  end
  spec.tick()
  assert(next(before) and tuning.start_speed <= 50)
  for section, z in pairs(before) do
    spec.near(section:position().z - z, tuning.start_speed / 60, 0.001)
  end
end)

spec.test("crossing a gate appends a section and adds 5 m/s", function()
  course.clear()
  local gate, last = track.sections[1].entity:child("gate"), track.sections[#track.sections]
  cross(1)
  spec.near(gate:to_world().z, pod.position.z, tuning.start_speed / 60)
  spec.equal(track.sections[#track.sections].index, last.index + 1)
  spec.equal(spec.observe().result.speed, tuning.start_speed + 5)
  for _, section in ipairs(world.tagged("section")) do
    spec.equal(section:velocity().z, tuning.start_speed + 5)
  end
end)

for _, case in ipairs({ { 45, 5 }, { 1000, 0 }, { 1000, 1000 }, { 50000, 5 } }) do
  spec.test(string.format("no gap, missed or doubled gate from %d m/s in steps of %d", case[1], case[2]), function()
    course.clear()
    tuning.start_speed, tuning.speed_step = case[1], case[2]
    local crossed = 0
    events.on("space_cowboy.section", function(index)
      crossed = crossed + 1
      spec.equal(index, crossed)
    end)
    for _ = 1, 900 do
      spec.tick()
      local edge = track.sections[1].entity:position().z
      assert(edge >= 0, "there is ground under the pod")
      for _, section in ipairs(track.sections) do
        spec.near(section.entity:position().z, edge, 0.01 + section.length * 1e-4)
        edge = section.entity:child("gate"):to_world().z
        spec.equal(section.index <= crossed, edge >= pod.position.z)
      end
      spec.equal(run.result.speed, case[1] + case[2] * crossed)
    end
    assert(crossed >= 2)
  end)
end

spec.test("backing over a gate and crossing it again does not count twice", function()
  course.clear()
  tuning.speed_step, tuning.start_speed = 0, 600
  spec.tick_until(function()
    return track.travelled >= track.sections[1].finish - 12
  end, 60)
  tuning.start_speed = 0
  for _, keys in ipairs({ { down = "w" }, { up = "w", down = "s" }, { up = "s", down = "w" } }) do
    spec.input(keys)
    spec.tick(90)
    spec.equal(run.result.sections, 1)
  end
end)

spec.test("at speed 0 the track stands and the stopwatch runs", function()
  tuning.start_speed = 0
  track.rebuild_ahead()
  spec.tick(120)
  spec.equal({ track.travelled, run.result.time, run.result.speed }, { 0, 2, 0 })
end)

spec.test("sections behind are destroyed", function()
  tuning.start_speed, tuning.speed_step = 1000, 0
  course.clear()
  local first = track.sections[1].entity
  cross(10)
  local count = world.count()
  cross(40)
  assert(not first:exists())
  spec.equal(world.count(), count)
end)

spec.test("an edit of speed_step counts from the next gate", function()
  course.clear()
  cross(1)
  tuning.speed_step = 20
  cross(2)
  spec.equal(run.result.speed, tuning.start_speed + 25)
end)

spec.test("mods can change the speed step and the next section", function()
  course.clear()
  rules.wrap("space_cowboy.speed_step", function(inner, index, speed)
    return inner(index, speed) * index
  end)
  rules.wrap("space_cowboy.next_section", function(inner, index, speed)
    local plan = inner(index, speed)
    plan.length = 123
    return plan
  end)
  cross(2)
  spec.equal(run.result.speed, tuning.start_speed + 15)
  spec.equal(track.sections[#track.sections].length, 123)
end)
