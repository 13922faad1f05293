-- One set of physical constants tells sound bridges from unsound ones at every span.

local help = require("tests.support.help")

local function crossing(name, span, beams, outcome, cost)
  spec.test(name .. " is " .. outcome .. " over " .. span .. " m", function()
    spec.equal(help.fast_outcome(), outcome)
    local result = spec.observe().result
    spec.equal(result.cost, cost)
    spec.equal(result.broken > 0, outcome == "lost")
    assert(outcome == "won" and result.peak_stress < 0.85 or outcome == "lost" and result.peak_stress >= 1)
  end, { level = "tests/support/span-" .. span .. ".json", load = { beams = beams } })
end

local rectangles = help.deck(12, 28, 21, 4, help.deck(12, 28, 18))
for column = 12, 28, 4 do
  table.insert(rectangles, { { column, 18 }, { column, 21 } })
end

local under_slung = help.deck(7, 34, 15, 3, help.deck(7, 34, 18, 3))
for column = 7, 31, 3 do
  table.insert(under_slung, { { column, column < 20 and 15 or 18 }, { column + 3, column < 20 and 18 or 15 } })
  under_slung[#under_slung + 1] = column > 7 and { { column, 15 }, { column, 18 } } or nil
end

crossing(
  "a deck on two struts",
  8,
  help.chain({ { 16, 17 }, { 20, 18 }, { 24, 17 } }, help.deck(16, 24, 18)),
  "won",
  400
)
crossing("a bare deck", 8, help.deck(16, 24, 18), "lost", 200)
crossing("a Warren truss", 8, help.warren(16, 24, 3), "won", 700)
crossing("a Warren truss", 16, help.warren(12, 28, 3), "won", 1500)
crossing("a bare deck", 16, help.deck(12, 28, 18), "lost", 400)
crossing("a frame of rectangles", 16, rectangles, "lost", 1300)
crossing("a Warren truss", 20, help.warren(10, 30, 3), "won", 1900)
crossing("a truss under the road", 27, under_slung, "won", 3500)
