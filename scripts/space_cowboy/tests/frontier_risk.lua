local boost = require("frontier.boost")
local course = require("tests.support.course")
local frontier = require("tests.support.frontier")
local multiplier = require("frontier.multiplier")
local pickups = require("pickups")
local pod = require("pod")
local run = require("run")
local track = require("track")

local test = frontier.test

local HALF_WIDTH = data.space_cowboy.pod.hit_box[1] / 2

--- A block 2 m wide that reaches this far into the pod's right side. Less than 0 is a miss.
local function block(distance, overlap)
  return course.block(distance, HALF_WIDTH + 1 - overlap, 2, 2)
end

local function heard(name)
  return table.find(spec.observe().sounds, "assets/sounds/frontier/" .. name .. ".wav") ~= nil
end

test("close shaves pay, build the multiplier and fill the tank", function()
  frontier.clear()
  local fuel = boost.fuel
  for shave = 1, 4 do
    block(shave * 15, -1)
  end
  spec.tick(95)
  -- The third raises the multiplier, and is paid at the new one.
  spec.equal({ multiplier.value(), run.result.points.shaves }, { 2, 600 })
  spec.near(boost.fuel, fuel + 1.2, 1e-6)
  assert(spec.find_text("Close shave x4  +600") and spec.find_text("x2"))
end)

test("a pickup pays and is heard, and so does a mod's", function()
  frontier.clear()
  data.space_cowboy.pickups.kinds.coin = { chance = 0, radius = 1, look = {} }
  pickups.spawn(track.sections[1], "nugget", 0, 50)
  pickups.spawn(track.sections[1], "coin", 0, 55)
  spec.tick(25)
  assert(run.result.points.gold == 75 and multiplier.charge > 1.2 and heard("nugget"))
end, { level = "canyon" })

test("the multiplier ebbs while the pod plays safe", function()
  frontier.clear()
  multiplier.charge = 3.1
  spec.tick(170)
  spec.equal(multiplier.value(), 3)
  spec.tick(50)
  spec.equal(multiplier.value(), 2)
end)

test("a glancing touch costs the multiplier, throws the pod aside and is no close shave", function()
  frontier.clear()
  multiplier.charge = 5
  local obstacle = block(15, 0.5)
  spec.tick(40)
  spec.equal({ run.phase, multiplier.value(), run.result.points.shaves }, { "flying", 1, 0 })
  assert(obstacle:exists() and pod.position.x < -1 and spec.find_text("Scrape!") and heard("scrape"))
end)

test("a pad shakes at a scrape", function()
  frontier.clear()
  spec.input({ press = "pad_south" })
  block(15, 0.5)
  spec.tick(30)
  spec.near(frontier.last_request().rumble.strength, 0.8, 1e-6)
end)

test("a square hit ends the ride", function()
  frontier.clear()
  block(15, 1.2)
  spec.tick(40)
  spec.equal(game.outcome(), "lost")
end)

test("steering into a wall from the side is a scrape", function()
  frontier.clear()
  course.block(5, 6, 2, 40)
  multiplier.charge = 5
  spec.tick(15)
  spec.input({ down = "d" })
  spec.tick(25)
  spec.equal({ run.phase, multiplier.value() }, { "flying", 1 })
end)

test("a boost is real speed, shows on the readout, pays, and ends with the fuel", function()
  frontier.clear()
  boost.fuel = 1.5
  spec.input({ down = "w" })
  spec.tick(70)
  local before = track.travelled
  spec.tick()
  spec.near((track.travelled - before) * 60, 45 + 15 + 45 * 0.22, 0.01)
  assert(spec.find_text("70") and heard("boost") and run.result.points.boost > 100)
  spec.tick(60)
  spec.equal({ boost.fuel, track.scroll_speed, run.result.speed }, { 0, 45, 45 })
end, { level = "canyon" })

for _, case in ipairs({ { "w", "flying" }, { "x", "crashed" } }) do
  test("with " .. case[1] .. " held, a pod that meets a cactus is " .. case[2], function()
    frontier.clear()
    course.block(25, 0, 3, 1):add_tag("cactus")
    spec.input({ down = case[1] })
    spec.tick(40)
    spec.equal({ run.phase, run.result.points.stunts > 0 }, { case[2], case[2] == "flying" })
  end)
end

test("a ramp carries the pod over a wall", function()
  frontier.clear()
  local stage = require("frontier.stage").new(track.sections[1], { from = 0, to = 1 })
  local flight = stage:ramp(0, 50, 3, 1)
  stage:wall_across(50 + flight / 2, {})
  spec.tick(90)
  spec.equal({ run.phase, run.result.points.stunts }, { "flying", 150 })
  spec.near(pod.position.y, 2, 0.8)
end)

test("the score is the sum of its sources, and the game-over screen lists them with a mod's share", function()
  frontier.clear()
  rules.wrap("space_cowboy.score", function(inner, ...)
    return inner(...) + 777
  end)
  block(10, -1)
  course.block(30, 0, 60, 1)
  spec.tick_until(course.crashed, 60)
  local points = spec.observe().result.points
  spec.equal(spec.observe().result.score, points.distance + 100 + 777)
  assert(spec.find_text("Close shaves") and spec.find_text("100") and spec.find_text("Mods") and spec.find_text("777"))
end, { level = "canyon" })

for level, share in pairs({ frontier = 0.6, classic = 1 }) do
  test("a stick at 0.6 steers with " .. share .. " of the force in " .. level, function()
    spec.input({ push = { pad_left_stick_right = 0.6 } })
    spec.near(pod.velocity.x * 60 / data.space_cowboy.pod.strafe_acceleration, share, 0.1)
  end, { level = level })
end

for _, is_reduced in ipairs({ false, true }) do
  test(
    "a boost in the storm widens the view and brings rain, unless reduced motion is " .. tostring(is_reduced),
    function()
      frontier.clear()
      local function span()
        local ahead = camera.position() + vec(0, 0, -500)
        return camera.to_screen(ahead + vec(100, 0, 0)).x - camera.to_screen(ahead - vec(100, 0, 0)).x
      end
      spec.tick(2)
      local calm = span()
      spec.input({ down = "w" })
      spec.tick(30)
      local count = is_reduced and 0 or 1
      spec.equal(
        { span() > calm * 0.98, world.count("weather"), world.count("boost_wake") },
        { is_reduced, count, count }
      )
    end,
    { level = "storm", reduced_motion = is_reduced }
  )
end
