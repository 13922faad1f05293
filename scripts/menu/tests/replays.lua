local fixture = require("tests.helpers.fixture")

spec.test("the newest run comes first", function()
  fixture.open("Replays")
  assert(spec.find_text("1:05"))
  fixture.press("down", "enter")
  spec.equal(fixture.requests("watch"), { { replay = "newest" } })
end, fixture.options())

spec.test("the best runs go by score", function()
  fixture.open("Replays")
  fixture.press("right", "enter", "down", "enter")
  assert(not spec.find_text("Puente"))
  spec.equal(fixture.requests("watch"), { { replay = "great" } })
end, fixture.options())

spec.test("leaving a replay comes back to the list", function()
  spec.tick(30)
  assert(spec.find_text("1:05"))
end, fixture.options({ after_replay = true }))

local on_the_best_tab = fixture.options({ after_replay = true })
on_the_best_tab.saved = { replays_place = { best = true, replay = "good" } }

spec.test("it comes back to the tab and the row that it left", function()
  spec.tick(30)
  assert(not spec.find_text("Puente"))
  fixture.press("enter")
  spec.equal(fixture.requests("watch"), { { replay = "good" } })
end, on_the_best_tab)

spec.test("a score says what it is", function()
  fixture.open("Replays")
  assert(spec.find_text("Score 3400"))
end, fixture.options())

local described = fixture.options()
described.catalog.replays = { described.catalog.replays[1] }
described.catalog.replays[1].level = "07-arch"
described.catalog.replays[1].listing = { title = "Arch", score = "£120 to spare", seconds = 12.5 }

spec.test("a game's own listing replaces the level's id, the seed and the ticks", function()
  fixture.open("Replays")
  assert(spec.find_text("Puente · Arch") and spec.find_text("£120 to spare") and spec.find_text("0:12"))
  assert(not spec.find_text("07-arch") and not spec.find_text("seed"))
end, described)
