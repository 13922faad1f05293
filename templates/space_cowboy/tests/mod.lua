spec.test("the track starts faster", function()
  spec.equal(require("space_cowboy.track").speed(), 60)
end)

spec.test("every third gate adds more speed", function()
  local usual = data.space_cowboy.track.speed_step
  spec.equal(rules.call("space_cowboy.speed_step", 2, 100), usual)
  assert(rules.call("space_cowboy.speed_step", 3, 100) > usual)
end)
