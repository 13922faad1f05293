local bars = require("screens.bars")
local chapters = require("chapters")
local grid = require("grid")
local help = require("tests.support.help")
local session = require("session")
local verdict = require("screens.verdict")

local campaign = chapters.levels()

local function win_at_once()
  rules.wrap("puente.win", function()
    return "won", ""
  end)
  help.press("t")
  spec.tick(2)
end

spec.test("the win screen shows the whole bridge and the train, and goes on showing them", function()
  spec.equal(help.fast_outcome(), "won")
  spec.tick(300)
  local places, width, height = {}, draw.size()
  for _, beam in ipairs(session.beams) do
    table.insert(places, grid.to_world(beam.from))
    table.insert(places, grid.to_world(beam.to))
  end
  for _, car in ipairs(world.tagged("car")) do
    table.insert(places, car:position())
  end
  for _, place in ipairs(places) do
    local at = camera.to_screen(place)
    assert(at.x > 0 and at.x < width and at.y > bars.TOP and at.y < height - bars.BOTTOM - verdict.WIN_HEIGHT, at)
  end
end, { level = "12-suspension", load = "designs/12-suspension.json" })

spec.test("the next level is the campaign's next, whatever its number", function()
  win_at_once()
  spec.click("Next level")
  spec.equal(help.asked("restart").level, "10-steel")
end, { level = "07-arch" })

spec.test("the last level offers the ending, and no next level", function()
  local last_chapter = chapters.list()[#chapters.list()]
  table.insert(last_chapter.levels, game.level())
  win_at_once()
  spec.equal(spec.find_text("Next level"), nil)
  spec.click("Open the line")
  spec.equal({ help.asked("restart").level, store.get("next-screen") }, { nil, "ending" })
end, { level = "tests/support/span-8.json" })

spec.test("a level that nothing follows offers no next level", function()
  win_at_once()
  spec.equal(spec.find_text("Next level"), nil)
  help.shows("Choose a level")
end, { level = "tests/support/span-8.json" })

local BRIDGE =
  { beams = { { { 17, 15 }, { 20, 18 } }, { { 17, 18 }, { 20, 18 } }, { { 20, 18 }, { 23, 18 } } }, cost = 300 }
local ALL_WON = { ["next-screen"] = "ending", ["best/01-first-triangle"] = BRIDGE }
for _, id in ipairs(campaign) do
  ALL_WON["cheapest/" .. id] = 300
end

spec.test("the ending sends a train over the player's bridge, counts the medals, and is shown once", function()
  spec.tick(200)
  help.shows("The line is open")
  help.shows("every bridge under them is yours")
  assert(session.shown.running and #session.shown.members == 3)
  spec.equal({ game.outcome(), store.get("next-screen") }, { "running" })
  help.press("escape")
  assert(help.asked("restart"))
end, { saved = ALL_WON })

spec.test("the ending says how many levels were skipped", function()
  spec.tick(2)
  help.shows("still wait for your bridges")
end, { saved = { ["next-screen"] = "ending" } })
