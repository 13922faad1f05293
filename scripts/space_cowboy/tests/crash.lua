local collisions = require("collisions")
local course = require("tests.support.course")
local pod = require("pod")
local run = require("run")
local track = require("track")

local hit_box = data.space_cowboy.pod.hit_box

spec.test("a hit loses the run and stops the track and the stopwatch at once", function()
  local announced = nil
  events.on("space_cowboy.crashed", function(result)
    announced = table.clone(result)
  end)
  course.crash(50)
  local result, z = spec.observe().result, track.sections[1].entity:position().z
  spec.equal(
    { game.outcome(), result.time, result.speed },
    { "lost", game.time(), data.space_cowboy.track.start_speed }
  )
  spec.tick(90)
  spec.equal({ spec.observe().result, announced, track.sections[1].entity:position().z }, { result, result, z })
end)

for _, speed in ipairs({ 45, 1000, 30000 }) do
  spec.test("nothing tunnels through a thin wall at " .. speed .. " m/s", function()
    course.clear()
    data.space_cowboy.track.start_speed = speed
    local wall = course.block(207, 0, 60, 0.02)
    spec.tick_until(course.crashed, 400)
    spec.near(wall:to_world().z, pod.position.z - hit_box[3] / 2, 0.1)
    spec.equal(run.result.sections, 0)
  end)
end

spec.test("the score combines time with a peak speed that includes the pod's own", function()
  local scoring = data.space_cowboy.score
  spec.input({ down = "w" })
  course.crash(100)
  local result = spec.observe().result
  assert(result.peak_speed > result.speed + 10)
  spec.equal(result.score, math.floor(result.time * scoring.per_second + result.peak_speed * scoring.per_peak_speed))
end)

spec.test("mods can change the score", function()
  rules.wrap("space_cowboy.score", function(_, time)
    return math.round(time * 60)
  end)
  spec.tick(7)
  spec.equal(spec.observe().result.score, 7)
end)

spec.test("a crash breaks the pod into parts that tumble apart and land", function()
  course.crash(50)
  local debris = world.tagged("debris")
  spec.equal({ #debris, world.count("pod") }, { 7, 0 })
  for _, part in ipairs(debris) do
    assert(vector.magnitude(part:spin()) > 1)
  end
  spec.tick(400)
  assert(vector.magnitude(debris[1]:position() - debris[2]:position()) > 1)
  for _, part in ipairs(debris) do
    spec.near(part:position().y, 1, 1.2)
  end
  assert(table.find(spec.observe().sounds, "assets/sounds/crash.wav"))
end)

spec.test("only a narrow miss is a close shave", function()
  course.clear()
  course.block(20, hit_box[1] / 2 + 6, 2, 2)
  course.block(40, hit_box[1] / 2 + 2, 2, 2)
  spec.tick(40)
  spec.equal(collisions.close_shaves, 0)
  spec.tick(25)
  spec.equal({ collisions.close_shaves, run.phase }, { 1, "flying" })
  assert(spec.find_text("Close shave!"))
end)

spec.test("smashing through one obstacle does not hide the next in the same step", function()
  course.clear()
  data.space_cowboy.track.start_speed = 3000
  local soft, hard = course.block(110, 0, 60, 1), course.block(115, 0, 60, 1)
  rules.wrap("space_cowboy.is_fatal", function(_, obstacle)
    return obstacle ~= soft
  end)
  spec.tick(3)
  spec.equal({ soft:exists(), hard:exists(), run.phase }, { false, true, "crashed" })
end)
