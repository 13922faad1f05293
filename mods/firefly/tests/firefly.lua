local swarm = require("swarm")

local tuning = data.firefly.rules

local function firefly()
  return world.tagged("firefly")[1]
end

local function stop_hatching()
  tuning.swarm_limit = 0
end

spec.test("the keys fly, as far as the edge of the meadow", function()
  stop_hatching()
  spec.input({ down = { "d", "up" } })
  spec.tick(300)
  spec.near(firefly():position(), vec(tuning.meadow.max[1], tuning.meadow.max[2]), 0.1)
end)

spec.test("moths make for the light", function()
  stop_hatching()
  local moth = swarm.hatch("moth", vec(12, 0))
  spec.tick(60)
  spec.near(moth:velocity(), vec(-data.firefly.swarms.moth.speed, 0), 0.01)
end)

spec.test("wasps come later", function()
  tuning.hit_radius, tuning.hatch_distance = 0.01, 500
  spec.tick(data.firefly.swarms.wasp.from_seconds * 60 - 1)
  assert(world.count("moth") > 20 and world.count("wasp") == 0)
  spec.tick_until(function()
    return world.count("wasp") > 0
  end, 1200)
end)

spec.test("a flower catches what is near, each for a point more, and grows again", function()
  stop_hatching()
  world.tagged("flower")[1]:teleport(vec(0, 0))
  world.tagged("flower")[2]:teleport(vec(12, 6))
  for _, x in ipairs({ -3, 2, 3, 14 }) do
    swarm.hatch("moth", vec(x, 0))
  end
  spec.tick(40)
  spec.equal({ spec.observe().result.score, world.count("moth"), world.count("flower") }, { 1 + 2 + 3, 1, 1 })
  assert(spec.find_text("×3"))
  spec.tick(tuning.flower_regrow_seconds * 60 - 39)
  spec.equal(world.count("flower"), tuning.flowers)
end)

spec.test("each touch costs a life, the last ends the game, and Enter retries", function()
  stop_hatching()
  world.destroy_all("flower")
  for _ = 1, tuning.lives do
    spec.equal(game.outcome(), "running")
    swarm.hatch("moth", vec(0, 0))
    swarm.hatch("moth", vec(0.1, 0))
    spec.tick(tuning.safe_seconds * 60 + 2)
  end
  spec.equal(game.outcome(), "lost")
  assert(spec.find_text("Lights out"))
  spec.input({ press = "enter" })
  assert(spec.observe().requests[1].restart)
end)

spec.test("a better score is kept", function()
  world.tagged("flower")[1]:teleport(vec(0, 0))
  swarm.hatch("moth", vec(3, 0))
  spec.tick_until(function()
    return game.outcome() == "lost"
  end, 3600)
  assert(spec.observe().result.score > 0)
  spec.equal(store.get_record("best"), spec.observe().result.score)
end)

spec.test("the autopilot lasts and scores", function()
  spec.tick(20 * 60)
  assert(game.outcome() == "running" and spec.observe().result.score > 50)
end, { settings = { autopilot = true } })
