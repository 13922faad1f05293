spec.test("beams are cheaper", function()
  spec.equal(data.puente.rules.beam_cost, 80)
end)

spec.test("the train is heavier", function()
  local engine = rules.call("puente.train", { train = "local" }).cars[1]
  assert(engine.mass > data.puente.cars[engine.kind].mass)
end)
