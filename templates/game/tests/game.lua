spec.test("a caught star scores", function()
  spec.tick_until(function()
    return world.count("star") > 0
  end, 600)
  world.tagged("star")[1]:teleport(world.tagged("paddle")[1]:position() + vec(0, 1))
  spec.tick(30)
  spec.equal(spec.observe().result.score, 1)
end)

spec.test("a player who stays at the edge loses", function()
  spec.input({ down = "left" })
  spec.tick_until(function()
    return game.outcome() == "lost"
  end, 3600)
  assert(spec.find_text("Game over"))
end)
