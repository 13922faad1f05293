local help = require("tests.support.help")
local play = require("screens.play")
local session = require("session")
local terrain = require("terrain")

local EMPTY = { level = "tests/support/span-8.json" }
local TRUSS = { level = EMPTY.level, load = { beams = help.warren(16, 24, 3) } }

spec.test("the price, the level's terrain and the goal can be edited with the bridge still standing", function()
  spec.tick(60)
  local bar = world.tagged("bar")[1]
  data.puente.rules.beam_cost = 50
  data.puente.rules.goal_x = 8
  levels.get(game.level()).data.heights[51] = 0
  play.reload()
  spec.tick()
  help.shows("Cost £350")
  spec.equal(terrain.height(session.level, 0), 0)
  spec.near(select(3, physics.raycast(vec(0, 1), vec(0, -1), 9)).y, 0, 0.01)
  spec.equal(help.outcome(), "won")
  spec.near(session.trial.train_x, 8, 0.1)
  assert(bar:exists())
end, TRUSS)

spec.test("a bad edit of the level is reported, and the last good one stays", function()
  levels.get(game.level()).data.budget = "lots"
  play.reload()
  spec.tick()
  help.shows('span-8.json: budget: expected a number that is 0 or more, got "lots"')
  help.shows("Budget £700")
end, EMPTY)

spec.test("the cost and the budget are rules", function()
  rules.wrap("puente.beam_cost", function(_, beam)
    return 10 * vector.magnitude(beam.to - beam.from)
  end)
  rules.wrap("puente.budget", function(inner, level)
    return inner(level) / 10
  end)
  help.drag(16, 18, 20, 18)
  help.drag(24, 18, 20, 18)
  help.shows("it would cost £80, and the budget is £70")
  rules.wrap("puente.over_budget", function() end)
  help.drag(24, 18, 20, 18)
  help.shows("Cost £80")
end, EMPTY)

spec.test("the materials on offer and the faults of a beam are rules", function()
  rules.wrap("puente.materials", function()
    return { "steel" }
  end)
  rules.wrap("puente.beam_fault", function(inner, beam, level)
    return beam.to.y > level.road_row and "nothing above the road" or inner(beam, level)
  end)
  help.drag(16, 18, 20, 18)
  help.drag(16, 18, 18, 20)
  help.shows("Nothing above the road")
  spec.equal(help.beams(), { { { 16, 18 }, { 20, 18 }, "steel" } })
end, EMPTY)

spec.test("the train and the strength of joints are rules", function()
  rules.wrap("puente.train", function()
    return { speed = 5, cars = { { kind = "locomotive", mass = 2000 } } }
  end)
  rules.wrap("puente.strength", function(inner, beam, at_anchor)
    return inner(beam, at_anchor) / 10
  end)
  help.press("r", "space")
  spec.equal(world.count("car"), 1)
  spec.equal(help.outcome(), "lost")
end, TRUSS)

spec.test("winning is a rule", function()
  rules.wrap("puente.win", function(_, trial)
    return trial.time > 1 and "won" or nil, "It stood for a second."
  end)
  spec.equal(help.outcome(), "won")
  help.shows("It stood for a second.")
end, TRUSS)

spec.test("events tell the story of a level", function()
  local story = {}
  for _, name in ipairs({ "building", "design_changed", "trial_began", "train_left", "won", "lost" }) do
    events.on("puente." .. name, function()
      table.insert(story, name)
    end)
  end
  help.drag(16, 18, 20, 18)
  help.press("space")
  help.outcome()
  help.press("r")
  spec.equal(story, { "design_changed", "trial_began", "train_left", "lost", "building" })
end, EMPTY)
