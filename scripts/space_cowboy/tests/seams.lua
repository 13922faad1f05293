-- What docs/space-cowboy.md says that a mod can add.

local course = require("tests.support.course")
local pod = require("pod")
local track = require("track")

local AUTOPILOT = { settings = { autopilot = true } }

local function cross(gates)
  spec.tick_until(function()
    return track.crossed >= gates
  end, 600 * gates)
end

spec.test("a kind of pickup lies on the lane, and is collected once", function()
  data.space_cowboy.pickups.kinds.coin = { chance = 1, radius = 2, look = { shape = "ball" } }
  track.rebuild_ahead()
  local collected = {}
  events.on("space_cowboy.picked_up", function(kind, position)
    spec.near(position.z, pod.position.z, 6)
    table.insert(collected, kind)
  end)
  cross(3)
  spec.equal({ game.outcome(), collected }, { "running", { "coin", "coin" } })
end, AUTOPILOT)

spec.test("a region has its own obstacles, is announced, and comes round again", function()
  local only_cacti = { spire = 0, boulder = 0, wreck = 0, wagon = 0, crystal = 0 }
  data.space_cowboy.regions.grove =
    { first_section = 2, sections = 1, every = 2, obstacle_weights = only_cacti, environment = { ambient = "#00ff00" } }
  track.rebuild_ahead()
  local found = course.obstacles_of(track.section(2))
  assert(#found > 5)
  for _, obstacle in ipairs(found) do
    assert(obstacle:has_tag("cactus"))
  end
  local entered = {}
  events.on("space_cowboy.region_entered", function(id)
    table.insert(entered, id or "none")
  end)
  cross(3)
  spec.equal(entered, { "grove", "none", "grove" })
end, AUTOPILOT)

spec.test("obstacles that move keep within their reach and off the lane", function()
  for _, kind in pairs(data.space_cowboy.obstacles.kinds) do
    kind.motion = { reach = 3, seconds = 1 }
  end
  track.rebuild_ahead()
  local mover, low, high = course.obstacles_of(track.section(2))[1], math.huge, -math.huge
  for _ = 1, 61 do
    spec.tick()
    low, high = math.min(low, mover:position().x), math.max(high, mover:position().x)
  end
  spec.near(high - low, 6, 0.05)
  cross(5)
  spec.equal(game.outcome(), "running")
end, AUTOPILOT)

spec.test("an obstacle that a mod moves into the way is hit there", function()
  course.clear()
  local slab = course.block(60, 20, 6, 1)
  require("movers").add(slab, "slab")
  rules.wrap("space_cowboy.obstacle_offset", function(_, _, time)
    return vec(-20 * math.min(1, time), 0, 0)
  end)
  spec.tick_until(course.crashed, 120)
end)

spec.test("the camera is a rule", function()
  rules.wrap("space_cowboy.camera", function(inner, view, phase)
    view = inner(view, phase)
    view.position = pod.position + vec(0, 40, 1)
    return view
  end)
  spec.tick(2)
  spec.near(camera.position().y, pod.position.y + 40, 0.5)
end)

spec.test("no text is cut short when all are half as long again", function()
  for _, key in ipairs({ "x", "down", "enter", "p", "p" }) do
    spec.input({ press = key })
    assert(not spec.find_text("…"), "after " .. key)
  end
  course.crash(20)
  spec.tick(30)
  assert(not spec.find_text("…"))
end, { language = "en-XA", from_menu = true })
