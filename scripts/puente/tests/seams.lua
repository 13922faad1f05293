-- What docs/puente.md says that a mod can build.

local help = require("tests.support.help")
local level_file = require("level_file")
local session = require("session")
local tools = require("editor.tools")

local EMPTY = { level = "tests/support/span-8.json" }
local TRUSS = { level = EMPTY.level, load = { beams = help.warren(16, 24, 3) } }

local function add_material(id, name, order)
  local material = table.clone(data.puente.materials.beam)
  material.name, material.order = name, order
  data.puente.materials[id] = material
end

spec.test("a mod's piston is built, drawn, measured and extends", function()
  add_material("piston", "Piston", 4)
  local piston
  rules.wrap("puente.link", function(inner, beam, level, ends, break_forces)
    if beam.material ~= "piston" then
      return inner(beam, level, ends, break_forces)
    end
    piston =
      physics.join({ kind = "slider", a = ends[1], b = ends[2], axis = beam.from - beam.to, motor = { target = 0 } })
    return { ties = { piston } }
  end)
  rules.wrap("puente.beam_look", function(inner, beam, level)
    local blueprint = inner(beam, level)
    table.insert(blueprint.look, { size = vec(1, 0.5), color = "#ff0000" })
    return blueprint
  end)
  spec.input({ press = "2" })
  help.drag(16, 18, 16, 15)
  help.press("t")
  spec.tick(120)
  local member = session.trial.members[1]
  -- It hangs from the anchor, and holds its lower end.
  spec.near(member.force, data.puente.physics.end_mass * 9.81, 15)
  piston:set_motor({ target = 1 })
  spec.tick(120)
  spec.near(vector.magnitude(member.ends[1]:position() - member.ends[2]:position()), 4, 0.02)
  spec.near(member.bar:scale().x, 4 / 3, 0.01)
end, EMPTY)

spec.test("what is road is a rule", function()
  rules.wrap("puente.is_road", function()
    return false
  end)
  help.press("r", "space")
  spec.equal(help.fast_outcome(), "lost")
end, TRUSS)

spec.test("a car's own gear gives it more and larger wheels, and it crosses", function()
  data.puente.cars.locomotive.gear = { wheels = 3, wheel_radius = 0.55, wheelbase = 2.6, car_length = 3.8 }
  help.press("r", "space")
  spec.equal(world.count("wheel"), 7)
  spec.tick(100)
  spec.near(session.trial.train.cars[1]:position().y, session.level.surface + 0.55, 0.02)
  spec.equal(help.fast_outcome(), "won")
end, TRUSS)

spec.test("a mod builds a car's running gear itself", function()
  rules.wrap("puente.running_gear", function(_, car, entry)
    local axles = {}
    for _, offset in ipairs({ -1, 1 }) do
      local collider =
        { shape = "ball", radius = 0.4, mass = 60, friction = 1, layer = "train", hits = { "ground", "road" } }
      local roller =
        world.spawn({ tags = "roller", position = car:position() + vec(offset, 0), body = {}, collider = collider })
      local joint = physics.join({ kind = "hinge", a = roller, b = car })
      table.insert(axles, { joint = joint, radius = 0.4, torque = entry.mass })
    end
    return axles
  end)
  help.press("r", "space")
  spec.equal({ world.count("wheel"), world.count("roller") }, { 0, 6 })
  spec.equal(help.fast_outcome(), "won")
end, TRUSS)

spec.test("a train that is held does not stall, and goes on when it is let go", function()
  rules.wrap("puente.train_speed", function(inner, trial)
    return trial.time < 9 and 0 or inner(trial)
  end)
  local start = session.trial.train_x
  spec.tick(8 * 60)
  spec.near(session.trial.train_x, start, 0.05)
  spec.equal(help.fast_outcome(), "won")
end, TRUSS)

spec.test("a mod moves a level's anchors", function()
  rules.wrap("puente.anchors", function(inner, level)
    local anchors = inner(level)
    anchors[1] = anchors[1] + vec(0, 2)
    return anchors
  end)
  spec.equal(level_file.load(game.level()).anchors[1], session.level.anchors[1] + vec(0, 2))
end, EMPTY)

spec.test("a mod moves the anchors during a test, and the bridge goes with them", function()
  rules.wrap("puente.anchor_body", function(_, point)
    local position = require("grid").to_world(point)
    return world.spawn({ position = position, velocity = vec(0, -0.5), body = { kind = "kinematic" } })
  end)
  help.press("r", "t")
  local middle = help.member(vec(18, 21), vec(22, 21)).bar
  local before = middle:position().y
  spec.tick(120)
  spec.near(middle:position().y, before - 1, 0.05)
end, TRUSS)

spec.test("the toolbar takes twenty materials, and each has a key", function()
  for number = 2, 20 do
    add_material("m" .. number, "Material " .. number, 10 + number)
  end
  local chosen = {}
  for place = 1, 20 do
    help.press(tostring((place - 1) % 9 + 1))
    chosen[place] = tools.material
    if place % 9 == 0 then
      help.press("comma")
    end
  end
  spec.equal({ chosen[1], chosen[9], chosen[10], chosen[20] }, { "beam", "m9", "m10", "m20" })
  spec.click("Material 19")
  spec.equal(tools.material, "m19")
end, EMPTY)
