local course = require("tests.support.course")
local frontier = require("tests.support.frontier")
local ghost = require("ghost")
local pod = require("pod")
local run = require("run")
local seed = require("screens.seed")

local last_request = frontier.last_request

spec.test("Frontier is first on the title screen", function()
  spec.tick()
  spec.input({ press = "enter" })
  spec.equal(last_request().restart, { seed = 7, level = "frontier" })
end, { from_menu = true, seed = 7 })

frontier.test("a retry and a new track stay in Frontier", function()
  course.crash(10)
  spec.input({ press = "r" })
  spec.equal(last_request().restart, { seed = 1, level = "frontier" })
  spec.input({ press = "n" })
  spec.equal(last_request().restart, { level = "frontier" })
end)

spec.test("a seed is a whole number, or words", function()
  spec.equal({ seed.parse(" 0042\n"), seed.parse("9007199254740991") }, { 42, 2 ^ 53 - 1 })
  spec.equal(seed.parse("High Noon"), seed.parse("high noon "))
  assert(seed.parse("high noon") ~= seed.parse("high moon"))
  for _, text in ipairs({ "", " ", "-5", "1.5", "1,000", "9007199254740992" }) do
    spec.equal({ text, seed.parse(text) }, { text })
  end
end)

spec.test("a pasted seed is ridden with Enter", function()
  spec.tick()
  spec.click("Ride a seed")
  spec.tick(2)
  spec.input({ text = "20311224\n" })
  spec.input({ press = "enter" })
  spec.equal(last_request().restart, { seed = 20311224, level = "frontier" })
end, { from_menu = true })

spec.test("the game-over screen copies the seed", function()
  course.crash(10)
  spec.tick(20)
  spec.click("Seed 77")
  spec.equal(last_request(), { copy = { text = "77" } })
end, { seed = 77 })

spec.test("a pad alone can pick out a seed", function()
  local keys = { "down", "down", "right", "south", "down", "south", "south", "down", "down", "down", "south" }
  spec.tick()
  for _, key in ipairs(keys) do
    spec.input({ press = "pad_" .. key })
  end
  local restart = last_request().restart
  assert(restart.level == "frontier" and restart.seed % 11 == 0)
end, { from_menu = true })

frontier.test("the ghost keeps to the distance that its boost gave it", function()
  frontier.clear()
  local distances = {}
  spec.input({ down = "w" })
  for _ = 1, 50 do
    spec.tick()
    distances[run.steps] = run.distance()
  end
  course.crash(40)
  for step, distance in pairs(distances) do
    run.steps = step
    spec.near(run.distance() + pod.position.z - ghost.locate().z, distance, 0.5)
  end
end)

frontier.test("no text of Frontier's is cut short when all are half as long again", function()
  local function check(where)
    spec.tick(2)
    assert(not spec.find_text("…"), where)
  end
  local function open(id)
    spec.click(locale.text(id))
    check(id)
    spec.click(locale.text("back"))
    spec.tick()
  end
  check("title")
  open("garage")
  open("ride-a-seed")
  spec.click(locale.text("mode-frontier"))
  check("ride")
  course.crash(20)
  spec.tick(30)
  check("game over")
end, { language = "en-XA", from_menu = true })

spec.test("the title screen shows Frontier's scores, or Classic's while that has the focus", function()
  store.set_record("best", { { score = 1866, time = 1, peak_speed = 1, seed = 1 } })
  spec.tick(2)
  assert(spec.find_text("1866"), "Frontier has none yet")
  store.set_record("frontier best", { { score = 4242, time = 1, peak_speed = 1, seed = 1 } })
  spec.tick()
  assert(spec.find_text("4242") and not spec.find_text("1866"))
  spec.input({ press = "down" })
  assert(spec.find_text("1866") and not spec.find_text("4242"))
end, { from_menu = true })
