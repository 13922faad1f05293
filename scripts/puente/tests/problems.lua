-- The optional fields of a level.

local design = require("design")
local faults = require("faults")
local help = require("tests.support.help")
local level_file = require("level_file")
local medals = require("medals")
local pistons = require("problems.pistons")
local road = require("road")
local session = require("session")
local stock = require("problems.stock")

local SPAN = "tests/support/span-8.json"
local EMPTY = { level = SPAN }
local TRUSS = { level = SPAN, load = { beams = help.warren(16, 24, 3) } }
local SLUNG = { level = SPAN, load = { beams = help.warren(16, 24, -3) } }

local function read_with(fields)
  local source = table.clone(session.level.source)
  for name, value in pairs(fields) do
    source[name] = value
  end
  return level_file.read(source)
end

local function begin_with(fields)
  session.level = assert(read_with(fields))
  session.reset()
  spec.equal(session.run_train(), nil)
end

local function fault(fields, beams)
  return faults.first(assert(design.read({ beams = beams })), assert(read_with(fields)))
end

local function says(problem, words)
  assert(string.find(problem or "", words, 1, true), tostring(problem))
end

local function drawbridge(strokes)
  local beams = {
    { { 16, 15 }, { 20, 15 } },
    { { 21, 15 }, { 25, 15 } },
    { { 16, 17 }, { 20, 15 }, "ram", strokes },
    { { 25, 17 }, { 21, 15 }, "ram", strokes },
  }
  return { level = "22-drawbridge", load = { beams = beams } }
end

spec.test("a wrong problem is named, with what would do", function()
  local function refuses(fields, words)
    says(select(2, read_with(fields)), words)
  end
  refuses({ par = "low" }, 'par: expected a number that is 0 or more, got "low"')
  refuses({ low_stress = 50 }, "low_stress: expected a number from 0.01 to 1, got 50")
  refuses({ far_road_level = 2.5 }, "far_road_level: expected a whole number from 0 to 29")
  refuses({ zones = { { { 1, 1 }, { 1, 5 } } } }, "zones, item 1: the zone has no area")
  refuses({ boats = { { left = 9, right = 9, top = 3 } } }, "boats, item 1, right: expected a whole number from 10 to")
  refuses({ boats = { { left = 1, right = 9, height = 3 } } }, 'expected one of left, right, top, got "height"')
  refuses({ oncoming = "tram" }, "oncoming: expected one of")
  refuses({ stock = { jelly = 1 } }, "stock: expected one of")
  refuses({ stock = { beam = -1 } }, "stock, beam: expected a whole number from 0 to 999")
  refuses({ wind = 61 }, "wind: expected a number from -60 to 60")
  refuses({ earthquake = true }, "earthquake: expected a number from 0 to 1")
  refuses({ phases = { "boats", "train" } }, 'phases, item 1: the level has no "boats"')
  refuses({ phases = { "train", "train" } }, 'phases, item 2: "train" is listed twice')
  refuses({ phases = {} }, 'phases: "train" is missing')
end, EMPTY)

spec.test("a beam may touch a zone, but not enter it", function()
  local zoned = { zones = { { { 22, 21 }, { 18, 19 } } } }
  spec.equal(fault(zoned, { { { 18, 19 }, { 22, 19 } }, { { 17, 20 }, { 19, 18 } } }), nil)
  says(fault(zoned, { { { 20, 18 }, { 20, 22 } } }), "nothing may be built")
  says(fault(zoned, { { { 17, 21 }, { 20, 18 } } }), "nothing may be built")
end, EMPTY)

spec.test("a design may not use more than the stock, but one that does may be reshaped", function()
  local three = help.deck(12, 24, 18)
  spec.equal(fault({ stock = { beam = 3 } }, three), nil)
  says(fault({ stock = { beam = 2 } }, three), "beam 3, [[20, 18], [24, 18]]: out of stock")
  local level, beams = read_with({ stock = { beam = 2 } }), design.read({ beams = three })
  says(stock.refusal({ beams[1], beams[2] }, beams, level), "out of stock")
  spec.equal(stock.refusal(beams, beams, level), nil)
end, EMPTY)

spec.test("a boat hits a truss under the road", function()
  begin_with({ boats = { { left = 18, right = 22, top = 17 } } })
  spec.equal(help.fast_outcome(), "lost")
  spec.equal(session.verdict.reason, "A boat hit the bridge.")
end, SLUNG)

spec.test("a boat passes under a truss that is over the road", function()
  begin_with({ boats = { { left = 18, right = 22, top = 17 } } })
  spec.equal(help.fast_outcome(), "won")
end, TRUSS)

spec.test("two trains pass each other on the bridge, and both must arrive", function()
  spec.equal(help.fast_outcome(), "won")
  local alone = session.result().peak_stress
  begin_with({ oncoming = "local" })
  spec.equal(help.outcome(), "won")
  assert(session.trial.trains[2].x <= -19.5)
  assert(session.result().peak_stress > 1.5 * alone)
end, TRUSS)

spec.test("in phases, each train waits for its turn, and stops when it is across", function()
  begin_with({ oncoming = "express", phases = { "train", "oncoming" } })
  local first, second = unpack(session.trial.trains)
  local start = second.x
  spec.tick_until(function()
    return session.trial.phase == 2
  end, 900)
  spec.near(second.x, start, 0.05)
  assert(first.cars[#first.cars]:position().x > 4)
  spec.equal(help.outcome(), "won")
  spec.tick(240)
  spec.near(first.cars[1]:velocity().x, 0, 0.05)
  spec.near(second.cars[1]:velocity().x, 0, 0.05)
end, TRUSS)

spec.test("between banks of different heights, the road has one point in each column", function()
  local level = assert(level_file.load("16-mesa"))
  local rows = {}
  for column = 6, 34, 4 do
    table.insert(rows, road.row(level, column))
  end
  spec.equal(rows, { 16, 16, 17, 17, 18, 18, 19, 19 })
  assert(design.is_road(design.beam(vec(10, 16), vec(14, 17), "beam"), level))
  assert(not design.is_road(design.beam(vec(10, 16), vec(14, 16), "beam"), level))
end)

local function swing_of_hanging_beam(fields)
  session.beams = design.read({ beams = { { { 16, 18 }, { 16, 14 } } } })
  begin_with(fields)
  local tip, swing = session.trial.members[1].ends[1], { least = math.huge, most = -math.huge }
  for _ = 1, 240 do
    spec.tick()
    swing.least = math.min(swing.least, tip:position().x + 4.5)
    swing.most = math.max(swing.most, tip:position().x + 4.5)
  end
  return swing
end

spec.test("wind blows a hanging beam its own way", function()
  spec.near(swing_of_hanging_beam({}).most, 0, 0.01)
  assert(swing_of_hanging_beam({ wind = 20 }).most > 1)
  assert(swing_of_hanging_beam({ wind = -20 }).least < -1)
end, EMPTY)

spec.test("an earthquake strikes when the train comes, and adds to the stress", function()
  spec.equal(help.fast_outcome(), "won")
  local calm = session.result().peak_stress
  begin_with({ earthquake = 0.8 })
  spec.tick_until(function()
    return session.trial.reached_gap
  end, 600)
  assert(session.trial.peak_stress < calm)
  spec.equal(help.outcome(), "won")
  assert(session.result().peak_stress > 1.3 * calm)
end, TRUSS)

spec.test("pistons lift a drawbridge for the boats, and lower it for the train", function()
  local tip = help.member(vec(16, 15), vec(20, 15)).ends[2]
  spec.tick_until(function()
    return session.trial.boats.progress == 0
  end, 900)
  assert(tip:position().y > 3 and not session.trial.running)
  spec.equal(help.fast_outcome(), "won")
  spec.near(tip:position().y, -0.5, 0.05)
end, drawbridge({ -0.5, 0 }))

spec.test("a drawbridge that stays shut is hit", function()
  spec.equal(help.fast_outcome(), "lost")
  spec.equal(session.verdict.reason, "A boat hit the bridge.")
end, drawbridge(nil))

spec.test("a drawbridge that stays open loses the train", function()
  spec.equal(help.fast_outcome(), "lost")
  assert(session.trial.boats.has_passed)
end, drawbridge({ -0.5, -0.5 }))

spec.test("a piston's strokes are stepped through, saved and checked", function()
  local piston, seen = design.beam(vec(16, 18), vec(16, 21), "ram"), {}
  for place = 1, 5 do
    piston = pistons.cycle(piston, 2)
    seen[place] = pistons.stroke(piston, 2)
  end
  spec.equal(seen, { -0.25, -0.5, 0.5, 0.25, 0 })
  spec.equal(design.read(design.write({ pistons.cycle(piston, 2) }))[1].strokes, { 0, -0.25 })
  local offered = { materials = { "ram" } }
  says(fault(offered, { { { 16, 18 }, { 16, 21 }, "ram", { 0.75 } } }), "a stroke of 0.75 is out of reach")
  says(fault(offered, { { { 16, 18 }, { 16, 21 }, "beam", { 0.5 } } }), "only a piston has strokes")
  says(select(2, design.read({ beams = { { { 1, 1 }, { 2, 2 }, "ram", "up" } } })), "expected a piston's strokes")
end, EMPTY)

spec.test("a win earns a medal, and one each for par and for low stress with no break", function()
  local level = read_with({ par = 500, low_stress = 0.4 })
  local function earned(cost, peak_stress, broken)
    return medals.earned({ cost = cost, peak_stress = peak_stress, broken = broken }, level)
  end
  spec.equal(earned(500, 0.4, 0), { won = true, par = true, sound = true })
  spec.equal(earned(600, 0.41, 0), { won = true, par = false, sound = false })
  spec.equal(earned(400, 0.3, 1), { won = true, par = true, sound = false })
  spec.equal(medals.offered(session.level), { "won", "sound" })
end, EMPTY)
