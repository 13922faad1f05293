local help = require("tests.support.help")
local level_file = require("level_file")
local progress = require("progress")
local session = require("session")

local ID = "01-first-triangle"
local ROAD = { { { 17, 18 }, { 20, 18 } }, { { 20, 18 }, { 23, 18 } } }
local ONE_PROP = { beams = { { { 17, 15 }, { 20, 18 } }, ROAD[1], ROAD[2] } }
local TWO_PROPS = { beams = { ONE_PROP.beams[1], ROAD[1], { { 20, 18 }, { 23, 15 } }, ROAD[2] } }

local function with_saved(saved)
  return { level = ID, saved = saved }
end

local function win()
  help.press("space")
  session.level.par, session.level.low_stress = 300, 1
  spec.equal(help.outcome(), "won")
end

local function choose(label)
  help.press("b")
  spec.click(label)
end

spec.test("a level has several designs, each saved and with its own undo", function()
  choose("Design 2")
  spec.equal(help.beams(), {})
  help.drag(17, 18, 20, 20)
  choose("Design 1")
  help.press("z")
  spec.equal(help.beams(), ONE_PROP.beams)
  spec.equal(store.get("design-2/" .. ID).beams, { { { 17, 18 }, { 20, 20 } } })
end, with_saved({ ["design/" .. ID] = ONE_PROP }))

spec.test("a level opens at the design that was last drawn in", function()
  spec.equal(help.beams(), TWO_PROPS.beams)
end, with_saved({ ["design/" .. ID] = ONE_PROP, ["design-3/" .. ID] = TWO_PROPS, ["slot/" .. ID] = 3 }))

spec.test("editing leaves the winning bridge alone, and restoring it leaves the edit alone", function()
  win()
  help.press("r", "x")
  spec.tick(60)
  help.drag(17, 18, 20, 20)
  choose("Restore my best")
  spec.equal(help.beams(), ONE_PROP.beams)
  spec.equal(store.get("design/" .. ID).beams, { { { 17, 18 }, { 20, 20 } } })
end, with_saved({ ["design/" .. ID] = ONE_PROP }))

local FULL = { ["best/" .. ID] = { beams = ONE_PROP.beams, cost = 300 } }
for _, prefix in ipairs({ "design/", "design-2/", "design-3/", "design-4/" }) do
  FULL[prefix .. ID] = TWO_PROPS
end

spec.test("with no design empty, a restored bridge replaces the open one, which undo brings back", function()
  choose("Restore my best")
  spec.equal(help.beams(), ONE_PROP.beams)
  help.press("z")
  spec.equal(help.beams(), TWO_PROPS.beams)
end, with_saved(FULL))

spec.test("medals add up over several bridges, and the cheapest and the sturdiest are both kept", function()
  help.press("space")
  session.level.par, session.level.low_stress = 300, 0.01
  spec.equal(help.outcome(), "won")
  spec.equal(store.get_record("medals/" .. ID), { won = true, par = true })
  help.shows("New!")
  help.press("r")
  spec.tick(60)
  help.drag(23, 15, 20, 18)
  win()
  spec.equal(session.verdict.medals, { won = true, par = false, sound = true })
  spec.equal(store.get_record("medals/" .. ID), { won = true, par = true, sound = true })
  spec.equal(store.get_record("best/" .. ID).beams, ONE_PROP.beams)
  spec.equal(store.get_record("sturdiest/" .. ID).beams, TWO_PROPS.beams)
end, with_saved({ ["design/" .. ID] = ONE_PROP }))

spec.test("a win of release 0.1.0 keeps its cost, gets its medals, and its design becomes the best bridge", function()
  spec.equal(help.beams(), TWO_PROPS.beams)
  local level = assert(level_file.load(ID))
  level.par = 400
  spec.equal(progress.medals(ID, level), { won = true, par = true })
  level.par = 300
  spec.equal(progress.medals(ID, level), { won = true })
  help.press("x")
  choose("Restore my best")
  spec.equal(help.beams(), TWO_PROPS.beams)
  spec.equal(progress.cheapest_win(ID), 400)
end, with_saved({ ["design/" .. ID] = TWO_PROPS, ["cheapest/" .. ID] = 400 }))

spec.test("a design that was edited after a win of 0.1.0 is not taken for the winner, but the next win is", function()
  spec.equal(progress.trophy(ID, "best"), nil)
  win()
  spec.equal({ progress.trophy(ID, "best").cost, progress.cheapest_win(ID) }, { 400, 300 })
end, with_saved({ ["design/" .. ID] = TWO_PROPS, ["cheapest/" .. ID] = 300 }))

local DAMAGED = {}
for _, prefix in ipairs({ "slot/", "best/", "sturdiest/", "medals/", "design-2/", "next-bridge/" }) do
  DAMAGED[prefix .. ID] = "?"
end

spec.test("damaged progress counts as none", function()
  help.press("b")
  help.shows("No win yet")
  spec.equal({ session.slot, session.medals }, { 1, {} })
end, with_saved(DAMAGED))
