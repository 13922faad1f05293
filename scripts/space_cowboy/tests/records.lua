local course = require("tests.support.course")
local ghost = require("ghost")
local pod = require("pod")
local records = require("records")
local run = require("run")

local function fill_table(scores)
  local best = {}
  for place, score in ipairs(scores) do
    best[place] = { score = score, time = 1, peak_speed = 45, seed = 9 }
  end
  store.set_record("best", best)
end

local function scores()
  local found = {}
  for place, record in ipairs(records.best()) do
    found[place] = record.score
  end
  return found
end

spec.test("a first ride is the new best", function()
  course.crash(50)
  local result = run.result
  spec.equal(records.best(), { { score = result.score, time = result.time, peak_speed = result.peak_speed, seed = 1 } })
  assert(spec.find_text("New best!"))
end)

spec.test("the table keeps the five best in order", function()
  fill_table({ 9000, 8000, 30, 20, 10 })
  course.crash(50)
  spec.equal(scores(), { 9000, 8000, run.result.score, 30, 20 })
  assert(spec.find_text(9000 - run.result.score .. " short of your best"))
end)

spec.test("a tie with the best ride is not short of it", function()
  fill_table({ 500 })
  rules.wrap("space_cowboy.score", function()
    return 500
  end)
  course.crash(50)
  assert(spec.find_text("Level with your best"))
end)

spec.test("the autopilot sets no record and leaves no ghost", function()
  course.crash(50)
  spec.equal({ records.best(), store.get_record("ghosts"), store.get_record("ghost 1") }, { {} })
end, { settings = { autopilot = true } })

spec.test("the ghost retraces the ride, and ends with it", function()
  local path = {}
  course.clear()
  spec.equal((ghost.locate()), nil)
  spec.input({ down = { "a", "w" } })
  for _ = 1, 40 do
    spec.tick()
    path[run.steps] = pod.position
  end
  course.crash(60)
  assert(#store.get_record("ghost 1") <= run.result.time * 30 + 3)
  run.steps = run.steps + 6
  spec.equal((ghost.locate()), nil)
  for step, position in pairs(path) do
    run.steps = step
    spec.near(ghost.locate() * vec(1, 0, 1), position * vec(1, 0, 1), 0.5)
  end
end)

spec.test("the HUD shows the ghost's time until it is outridden", function()
  store.set_record("ghost 1", string.rep("P0P", 11))
  spec.tick(30)
  assert(spec.find_text("GHOST 0:01.00"))
  spec.tick(40)
  assert(spec.find_text("GHOST OUTRIDDEN"))
end)

spec.test("a worse ride leaves the seed's ghost alone", function()
  store.set_record("ghosts", { { seed = 1, score = 99999 } })
  store.set_record("ghost 1", "P0PP0P")
  course.crash(50)
  spec.equal(store.get_record("ghost 1"), "P0PP0P")
end)

spec.test("only the latest seeds keep their ghosts", function()
  local kept, entries = data.space_cowboy.ghost.seeds_kept, {}
  for place = 1, kept do
    entries[place] = { seed = 100 + place, score = 1 }
    store.set_record("ghost " .. 100 + place, "P0P")
  end
  store.set_record("ghosts", entries)
  course.crash(50)
  spec.equal({ #store.get_record("ghosts"), store.get_record("ghost " .. 99 + kept) }, { kept, "P0P" })
  spec.equal(store.get_record("ghost " .. 100 + kept), nil)
end)
