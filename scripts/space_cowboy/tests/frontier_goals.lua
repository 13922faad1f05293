local board = require("frontier.screens.board")
local career = require("frontier.career")
local course = require("tests.support.course")
local daily = require("frontier.daily")
local frontier = require("tests.support.frontier")
local pod = require("pod")
local records = require("records")
local run = require("run")

local test = frontier.test

local function pick_up_nuggets(count)
  for _ = 1, count do
    events.emit("space_cowboy.picked_up", "nugget", vector.zero)
  end
  spec.tick(10)
end

test("there are at least forty bounties, each with its own words, and enough for the highest rank", function()
  local count, seen, ranks = 0, {}, data.space_cowboy.garage.ranks
  for id in pairs(data.space_cowboy.bounties) do
    assert(not seen[board.describe(id)], id)
    seen[board.describe(id)], count = true, count + 1
  end
  assert(count >= 40 and count >= ranks[#ranks].bounties)
end)

test("a bounty is collected in flight, earns a rank and makes way for the next", function()
  spec.equal(career.open_bounties(), { "gate_3", "nugget_10", "shave_3" })
  pick_up_nuggets(9)
  assert(not spec.find_text("Bounty collected!"))
  pick_up_nuggets(1)
  assert(spec.find_text("Bounty collected!") and spec.find_text("New rank: Stable Hand"))
  spec.equal(career.open_bounties(), { "gate_3", "shave_3", "boost_seconds_3" })
  course.crash(10)
  assert(spec.find_text("In the garage: Magnet, Turquoise"))
end, { saved = { ["bounties collected"] = frontier.collected(1) } })

test("a bounty for a total goes on from earlier rides, and one for a ride does not", function()
  pick_up_nuggets(5)
  course.crash(10)
  spec.equal({ career.progress("nugget_150"), career.progress("nugget_10") }, { 105, 8 })
end, {
  saved = {
    ["bounty progress"] = { nugget_150 = 100, nugget_10 = 8 },
    ["bounties collected"] = (function()
      local done = {}
      for id, bounty in pairs(data.space_cowboy.bounties) do
        done[id] = bounty.stat ~= "nugget" or nil
      end
      return done
    end)(),
  },
})

for name, options in pairs({ ["the autopilot"] = { settings = { autopilot = true } }, practice = { level = "storm" } }) do
  test(name .. " earns no bounty and sets no record", function()
    spec.tick()
    pick_up_nuggets(10)
    course.crash(10)
    spec.equal({ career.bounties_collected(), records.best() }, { 0, {} })
  end, options)
end

test("the garage gives what the rank has unlocked, and the pod handles differently", function()
  spec.tick()
  spec.click("Garage")
  spec.click("Rank 6")
  spec.equal(select(2, career.chosen("pods")), "mustang")
  spec.click("Jackrabbit")
  spec.click("Magnet")
  spec.click("Back")
  spec.click("Frontier")
  spec.input({ down = "d" })
  spec.near(pod.velocity.x * 60, 1.5 * data.space_cowboy.pod.strafe_acceleration, 25)
  spec.equal({ world.count("attachment"), world.count("exhibit") }, { 1, 0 })
end, { from_menu = true, saved = { ["bounties collected"] = frontier.collected(4) } })

test("a saved choice that is locked, or gone with its mod, gives the stock one", function()
  spec.equal({ (select(2, career.chosen("pods"))), (select(2, career.chosen("paints"))) }, { "mustang", "red" })
end, { saved = { garage = { pods = "sidewinder", paints = "no_such_paint" } } })

spec.test("Classic flies the stock pod whatever the garage has", function()
  spec.input({ down = "d" })
  spec.near(pod.velocity.x * 60, data.space_cowboy.pod.strafe_acceleration, 3)
end, { saved = { ["bounties collected"] = frontier.collected(4), garage = { pods = "jackrabbit" } } })

test("the first ride teaches one thing at a time, and the next ride goes on from there", function()
  frontier.clear()
  spec.input({ down = "a" })
  spec.tick(70)
  assert(spec.find_text("Steer with A and D"))
  spec.input({ up = "a", down = "d" })
  spec.tick(70)
  assert(spec.find_text("Fly through gold"))
  spec.equal(store.get("lessons learnt"), 1)
end, { saved = { ["lessons learnt"] = 0 } })

test("Frontier keeps its scores and ghosts apart from Classic's", function()
  course.crash(10)
  spec.equal({ records.best()[1].score, records.best("classic") }, { run.result.score, {} })
  assert(store.get_record("frontier ghost 1") and not store.get_record("ghost 1"))
end)

for days_ago, streak in pairs({ [0] = 4, [1] = 5, [2] = 1 }) do
  test("a streak of 4 from " .. days_ago .. " days ago becomes " .. streak, function()
    records.daily_seed = game.seed
    store.set("daily streak", { day = daily.today() - days_ago, days = 4 })
    store.set_record("daily best", { day = daily.today() - days_ago, score = 5000 })
    course.crash(10)
    spec.equal({ daily.streak(), daily.best() }, { streak, days_ago == 0 and 5000 or run.result.score })
  end)
end

spec.test("a daily ride with other mods is not shown as missing", function()
  store.set("daily streak", { day = daily.today(), days = 1 })
  spec.tick(2)
  assert(spec.find_text("Daily ride done with other mods"))
end, { from_menu = true })

test("another seed is no daily ride", function()
  course.crash(10)
  spec.equal({ daily.streak(), daily.best() }, { 0 })
end)
