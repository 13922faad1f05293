spec.test("the ride starts at 35 m/s and gains 2 at a gate", function()
  spec.tick()
  spec.equal(spec.observe().result.speed, 35)
  spec.tick(500)
  spec.equal({ spec.observe().result.sections, spec.observe().result.speed }, { 1, 37 })
end, { settings = { autopilot = true } })

spec.test("most obstacles are cacti, and none is a wreck", function()
  assert(world.count("cactus") > world.count("obstacle") / 2)
  spec.equal(data.space_cowboy.obstacles.kinds.wreck, nil)
end)

spec.test("Frontier is as gentle, also in a region that would have wrecks", function()
  spec.tick(500)
  local result = spec.observe().result
  spec.equal({ result.sections, result.speed, world.count("wreck") }, { 1, 37, 0 })
end, { level = "ship_graveyard", settings = { autopilot = true } })
