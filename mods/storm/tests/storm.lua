local session = require("puente.session")

local PROPPED = { beams = { { { 17, 18 }, { 20, 18 } }, { { 20, 18 }, { 23, 18 } }, { { 17, 15 }, { 20, 18 } } } }

local function with_wind(speed)
  return { level = "01-first-triangle", load = PROPPED, settings = { wind = speed } }
end

local function swing_of_force()
  local strut, least, most = session.trial.members[1], math.huge, -math.huge
  spec.tick(70)
  for _ = 1, 50 do
    spec.tick()
    least, most = math.min(least, strut.force), math.max(most, strut.force)
  end
  return most - least
end

spec.test("the train has an extra car, which adds 1.5 t", function()
  local mass = 0
  for _, part in ipairs(world.tagged("train")) do
    mass = mass + part:mass()
  end
  spec.equal(world.count("car"), 4)
  spec.near(mass, 5800 + 1500, 1)
end, with_wind(0))

spec.test("a later mod may change the extra car without changing the next train", function()
  rules.call("puente.train", session.level).cars[2].mass = 1
  spec.equal(rules.call("puente.train", session.level).cars[2].mass, 1500)
end, with_wind(0))

spec.test("in a calm, the forces are steady", function()
  assert(swing_of_force() < 100)
end, with_wind(0))

spec.test("gusts change the forces", function()
  assert(swing_of_force() > 1000)
end, with_wind(40))

spec.test("a sound bridge outlasts the storm", function()
  spec.tick_until(function()
    return game.outcome() ~= "running"
  end, 2000)
  spec.equal(game.outcome(), "won")
end, with_wind(20))
