local track = require("space_cowboy.track")

--- Puts something in the pod's way, and flies up to it.
local function meet(blueprint)
  local section = track.sections[1]
  local position = vec(0, 2, section.start - track.travelled - 10)
  local entity = world.spawn(blueprint, { parent = section.entity, position = position })
  spec.tick(15)
  return entity
end

local ROCK = { tags = "obstacle", collider = { size = 4, layer = "obstacle" } }

spec.test("pickups lie on the lane, where the autopilot finds them", function()
  spec.tick(240)
  assert(spec.find_text("SHIELDS 1"))
  spec.equal(world.count("bubble"), 1)
end, { settings = { autopilot = true } })

spec.test("a shield takes one hit, and the next is fatal", function()
  assert(not meet(data.shields.shields.pickup):exists())
  assert(not meet(ROCK):exists())
  spec.equal({ game.outcome(), world.count("bubble") }, { "running", 0 })
  meet(ROCK)
  spec.equal(game.outcome(), "lost")
end)

spec.test("the setting limits how many shields are held", function()
  for _ = 1, 3 do
    meet(data.shields.shields.pickup)
  end
  assert(spec.find_text("SHIELDS 2"))
end, { settings = { capacity = 2 } })

spec.test("in Frontier a shield is picked up, is not spent on a scrape, and takes a square hit", function()
  meet(data.shields.shields.pickup)
  meet({ tags = "obstacle", collider = { size = 4, position = vec(3.2, 0, 0), layer = "obstacle" } })
  assert(spec.find_text("Scrape!") and spec.find_text("SHIELDS 1"))
  meet({ tags = "obstacle", collider = { size = vec(30, 4, 4), layer = "obstacle" } })
  spec.equal({ game.outcome(), world.count("bubble") }, { "running", 0 })
end, { level = "frontier" })
