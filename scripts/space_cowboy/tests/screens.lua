local course = require("tests.support.course")
local records = require("records")
local run = require("run")
local track = require("track")

local function last_request()
  local requests = spec.observe().requests
  return requests[#requests]
end

spec.test("in flight the stopwatch and the speed show, and the cursor does not", function()
  spec.tick(90)
  assert(spec.find_text("0:01.50") and spec.find_text("45") and spec.find_text("m/s"))
  spec.equal({ spec.observe().cursor, spec.observe().result.time }, { "hidden", 1.5 })
end)

spec.test("from the menu a title screen waits for Classic", function()
  spec.tick(30)
  assert(spec.find_text("SpaceCowboy"))
  spec.equal({ track.travelled, spec.observe().result.time, spec.observe().cursor }, { 0, 0, "arrow" })
  spec.input({ press = "down" })
  spec.input({ press = "enter" })
  assert(track.travelled > 0 and not spec.find_text("SpaceCowboy"))
end, { from_menu = true })

spec.test("the daily ride's seed is the date", function()
  spec.tick()
  spec.click("Daily ride")
  local year, month, day = string.match(game.date(), "(%d+)-(%d+)-(%d+)")
  spec.equal(last_request().restart.seed, year * 10000 + month * 100 + day)
  spec.equal(records.daily_seed(), last_request().restart.seed)
end, { from_menu = true })

spec.test("a crash swaps the HUD for the score, the seed and a cursor", function()
  course.crash(50)
  assert(not spec.find_text("GATE"))
  assert(spec.find_text("Game over") and spec.find_text(tostring(run.result.score)) and spec.find_text("Seed 77"))
  spec.equal(spec.observe().cursor, "arrow")
end, { seed = 77 })

for _, key in ipairs({ "r", "enter" }) do
  spec.test("after a crash " .. key .. " retries the same seed", function()
    course.crash(20)
    spec.input({ press = key })
    spec.equal(last_request().restart.seed, 77)
  end, { seed = 77 })
end

spec.test("the game-over buttons work by keyboard and by mouse", function()
  course.crash(20)
  spec.input({ press = "down" })
  spec.input({ press = "enter" })
  spec.equal(last_request().restart, {})
  spec.tick(20)
  spec.click("Retry")
  spec.equal(last_request().restart.seed, 1)
end)

spec.test("Escape leaves the title screen", function()
  spec.input({ press = "escape" })
  spec.equal(spec.observe().requests, { "quit" })
end, { from_menu = true })

spec.test("Escape leaves the game-over screen", function()
  course.crash(20)
  spec.input({ press = "escape" })
  spec.equal(last_request(), "quit")
end)

spec.test("in a pause Escape resumes, and the arrows reach Retry and Quit", function()
  for _, key in ipairs({ "escape", "escape" }) do
    spec.input({ press = key })
  end
  spec.equal({ run.paused, spec.observe().requests }, { false, {} })
  for _, key in ipairs({ "escape", "down", "enter", "down", "enter" }) do
    spec.input({ press = key })
  end
  spec.equal(spec.observe().requests, { { restart = { seed = 1 } }, "quit" })
end)

for name, step in pairs({ escape = { press = "escape" }, ["losing the focus"] = { focus = false } }) do
  spec.test(name .. " pauses the track and the stopwatch until Resume", function()
    spec.tick(30)
    spec.input(step)
    spec.input({ focus = true })
    local z = track.sections[1].entity:position().z
    spec.tick(30)
    spec.equal({ run.result.time, track.sections[1].entity:position().z, spec.observe().cursor }, { 0.5, z, "arrow" })
    spec.click("Resume")
    assert(run.result.time > 0.5 and not spec.find_text("Paused"))
  end)
end

spec.test("the focus stays on Retry while the player is still steering", function()
  spec.input({ down = "s" })
  course.crash(20)
  spec.input({ press = "down" })
  spec.input({ press = "enter" })
  spec.equal(last_request().restart.seed, 1)
end)
