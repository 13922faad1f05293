local track = require("space_cowboy.track")

spec.test("the game flies with the new models, and asks for its gate's sound by the usual name", function()
  spec.tick_until(function()
    return track.crossed == 1
  end, 600)
  spec.equal({ game.outcome(), world.count("hat") }, { "running", 1 })
  assert(world.count("cactus") > 0)
  assert(table.find(spec.observe().sounds, "assets/sounds/gate.wav"))
end, { settings = { autopilot = true } })

spec.test("it overrides the hat, the cactus and the gate's sound", function()
  spec.equal(spec.observe().overrides, {
    ["space_cowboy/assets/models/cactus.glb"] = "fiesta",
    ["space_cowboy/assets/models/hat.glb"] = "fiesta",
    ["space_cowboy/assets/sounds/gate.wav"] = "fiesta",
  })
end)
