local help = require("tests.support.help")

local SPAN = "tests/support/span-8.json"
local TRUSS = { level = SPAN, load = { beams = help.warren(16, 24, 3) } }

spec.test("the GIF is of the crossing, however long ago that was", function()
  spec.tick(60)
  spec.equal(spec.find_text("Save GIF"), nil)
  spec.equal(help.outcome(), "won")
  local won_at = game.tick()
  spec.tick(400)
  spec.click("Save GIF")
  local asked = help.asked("save_gif")
  spec.near(asked.from, 120 - 60, 2)
  spec.near(asked.to, won_at + 108, 1)
  help.press("r", "i")
  spec.equal(help.asked("save_gif"), asked)
  help.shows("Save GIF")
end, TRUSS)

spec.test("the GIF of a collapse ends before its replay begins", function()
  spec.equal(help.outcome(), "lost")
  local lost_at = game.tick()
  spec.tick(300)
  help.press("i")
  spec.near(help.asked("save_gif").to, lost_at + 108, 1)
end, { level = SPAN, load = { beams = help.deck(16, 24, 18) } })

spec.test("a bridge that falls by itself makes a GIF too, which a reset cuts short", function()
  rules.wrap("puente.strength", function()
    return 500
  end)
  help.press("r", "t")
  spec.tick(60)
  local reset_at = game.tick()
  help.press("r")
  spec.tick(200)
  help.press("i")
  spec.equal(help.asked("save_gif").to, reset_at)
end, TRUSS)

spec.test("looking at the map is no time played", function()
  spec.tick(100)
  spec.equal(spec.observe().listing.seconds, 0)
end)

spec.test("a level is listed by its name, and its idle time is left out", function()
  spec.tick(100)
  spec.equal({ spec.observe().listing.title, spec.observe().listing.seconds }, { "King Post", 0 })
  help.drag(17, 18, 20, 18)
  spec.tick(900)
  spec.near(spec.observe().listing.seconds, data.puente.view.idle_seconds, 1)
end, { level = "02-king-post" })

spec.test("a win's score is listed as the money left", function()
  require("session").level.budget = 820
  spec.equal(help.fast_outcome(), "won")
  spec.equal(spec.observe().listing.score, "£120 under budget")
end, TRUSS)
