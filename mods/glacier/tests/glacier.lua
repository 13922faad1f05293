spec.test("the region is announced, and the autopilot gets through its floes", function()
  local cleared = nil
  events.on("space_cowboy.set_piece_cleared", function(id)
    cleared = id
  end)
  spec.tick()
  assert(spec.find_text("El Glaciar") and world.count("hazard") > 0)
  spec.tick_until(function()
    return cleared
  end, 720)
  spec.equal({ cleared, game.outcome() }, { "glacier_floes", "running" })
end, { level = "tests/floes.json", language = "es", settings = { autopilot = true } })

spec.test("Classic is left as it is", function()
  spec.tick()
  spec.equal({ data.space_cowboy.obstacles.kinds.glacier_block, spec.observe().result.regions }, {})
end)
