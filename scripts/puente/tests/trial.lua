local design = require("design")
local help = require("tests.support.help")
local session = require("session")

local function on_span(beams)
  return { level = "tests/support/span-8.json", load = { beams = beams } }
end

local TRUSS, BARE = on_span(help.warren(16, 24, 3)), on_span(help.deck(16, 24, 18))

local function places(tag)
  local found = {}
  for place, entity in ipairs(world.tagged(tag)) do
    found[place] = { entity:position(), entity:rotation() }
  end
  return found
end

spec.test("nothing moves while building, and reset puts every part back", function()
  help.press("r")
  local drawn = places("sketch")
  spec.tick(60)
  spec.equal(places("sketch"), drawn)
  help.press("space")
  spec.equal(help.outcome(), "lost")
  help.press("r")
  spec.equal(places("sketch"), drawn)
  spec.equal(world.count("bar"), 0)
  spec.equal(game.outcome(), "running")
end, BARE)

spec.test("Test Bridge loads the bridge, and the train waits for Run Train", function()
  help.press("r", "t")
  local start = session.trial.train_x
  spec.tick(300)
  assert(session.trial.stress > 0.01)
  spec.near(session.trial.train_x, start, 0.05)
  help.press("space")
  spec.tick(120)
  spec.near(session.trial.train.cars[1]:velocity().x, 3, 0.1)
  spec.near(world.tagged("wheel")[1]:spin().z, -3 / 0.4, 0.3)
  assert(help.heard("whistle"))
end, TRUSS)

spec.test("a beam is a bar and two ends", function()
  spec.equal({ world.count("bar"), world.count("beam_end") }, { 7, 14 })
  local member = help.member(vec(16, 18), vec(20, 18))
  spec.equal({ member.bar:mass(), member.ends[1]:mass(), member.ends[2]:mass() }, { 100, 50, 50 })
end, TRUSS)

spec.test("only level beams at road level are solid, and their top is level with the banks", function()
  for x = -6, 5, 0.25 do
    local _, _, point = physics.raycast(vec(x, 10), vec(0, -1), 20, { layers = { "road", "ground" } })
    spec.near(point.y, 3, 0.001)
  end
  spec.equal(#physics.overlap({ size = 40 }, { tag = "bar" }), 2)
end, TRUSS)

spec.test("beams fall through the ground", function()
  spec.tick(150)
  assert(world.tagged("bar")[1]:position().y < -5)
end, on_span({ { { 26, 18 }, { 30, 18 } } }))

spec.test("the level is won as the train reaches x = 19.5", function()
  spec.equal(help.outcome(), "won")
  spec.near(session.trial.train_x, 19.5, 0.1)
  spec.equal(store.keys(), {})
end, TRUSS)

spec.test("the level is lost when the train falls", function()
  spec.equal(help.outcome(), "lost")
  help.shows("The train fell.")
  spec.tick(60)
  assert(help.heard("splash"))
end, { level = "tests/support/workshop.json", load = { beams = {} } })

spec.test("the level is lost when the train stalls", function()
  world.spawn({ position = vec(8, 5), collider = { size = vec(1, 4) } })
  spec.equal(help.outcome(), "lost")
  help.shows("The train stalled.")
end, TRUSS)

spec.test("pause, slow motion and fast forward change the pace", function()
  for _, step in ipairs({ { "p", 0 }, { "p", 40 }, { "g", 10 }, { "f", 160 } }) do
    help.press(step[1])
    local before = session.trial.steps
    spec.tick(40)
    spec.equal(session.trial.steps - before, step[2])
  end
end, TRUSS)

spec.test("neither the order of the beams and their ends nor the pace changes the result", function()
  help.outcome()
  local result, reversed = spec.observe().result, {}
  for _, beam in ipairs(TRUSS.load.beams) do
    table.insert(reversed, 1, { beam[2], beam[1] })
  end
  local beams = design.sorted(assert(design.read({ beams = reversed })))
  spec.equal(beams, session.beams)
  help.press("r")
  session.set_design(beams)
  help.press("space", "f")
  help.outcome()
  spec.equal(spec.observe().result, result)
end, TRUSS)

spec.test("a collapse creaks and snaps, marks the first joint, and is replayed slowly and exactly", function()
  local breaks = {}
  events.on("puente.joint_broke", function(trial, _, position, force)
    breaks[trial.is_replay] = breaks[trial.is_replay] or { trial.steps, position, force }
  end)
  spec.equal(help.outcome(), "lost")
  assert(help.heard("creak") and help.heard("snap"))
  help.shows("First to fail")
  local result = spec.observe().result
  spec.tick_until(function()
    return spec.find_text("Replay, in slow motion")
  end, 300)
  spec.tick(2)
  spec.equal(world.speed(), 0.25)
  spec.equal(session.shown.broken, 0)
  spec.near(session.shown.steps, breaks[false][1] - 36, 1)
  spec.tick_until(function()
    return world.speed() == 1
  end, 600)
  spec.equal(breaks[true], breaks[false])
  spec.equal(spec.observe().result, result)
  spec.equal(game.outcome(), "lost")
  spec.click("Replay collapse")
  assert(session.shown.steps < breaks[false][1])
end, BARE)

spec.test("the camera can ride with the train", function()
  spec.tick(100)
  spec.near(camera.position().x, session.trial.train_x - 6, 0.1)
end, { level = TRUSS.level, load = TRUSS.load, settings = { follow_train = true } })
