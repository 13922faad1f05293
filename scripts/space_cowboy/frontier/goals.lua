-- The bounties of this ride. One is collected the moment that it is met, and the next ride has a new one in its place.

local career = require("frontier.career")
local daily = require("frontier.daily")
local run = require("run")
local tally = require("frontier.tally")

local all_bounties = data.space_cowboy.bounties

---@class Goal
---@field id string
---@field banked number What earlier rides did toward it.
---@field amount number
---@field is_met boolean

local goals = {
  ---@type Goal[]
  list = {},
  --- The rank at the start of the ride.
  first_rank = 1,
}

local STEPS_PER_CHECK = 10

---@return boolean
local function earns()
  return run.counts() and store.keeps_records()
end

---@param goal Goal
local function collect(goal)
  local rank = career.rank()
  goal.is_met = true
  career.collect(goal.id)
  events.emit("space_cowboy.bounty_collected", goal.id)
  if career.rank() > rank then
    events.emit("space_cowboy.promoted", career.rank())
  end
end

local function check()
  for _, goal in ipairs(goals.list) do
    local bounty = all_bounties[goal.id]
    if bounty and not goal.is_met then
      goal.amount = math.min(bounty.goal, goal.banked + tally.get(bounty.stat, bounty.of))
      if goal.amount >= bounty.goal then
        collect(goal)
      end
    end
  end
end

local function save()
  if not earns() then
    return
  end
  check()
  for _, goal in ipairs(goals.list) do
    if not goal.is_met and goal.amount > career.progress(goal.id) then
      career.set_progress(goal.id, goal.amount)
    end
  end
end

events.on("start", function()
  goals.first_rank = career.rank()
  for _, id in ipairs(career.open_bounties()) do
    local banked = all_bounties[id].total and career.progress(id) or 0
    table.insert(goals.list, { id = id, banked = banked, amount = banked, is_met = false })
  end
end)

events.on("step", function()
  if run.phase == "flying" and run.steps % STEPS_PER_CHECK == 0 and earns() then
    check()
  end
end)

-- At each gate too, so that a ride which is given up loses little.
events.on("space_cowboy.section", save)

events.on("space_cowboy.crashed", function(result)
  tally.reach("score", result.score)
  if earns() and daily.is_this_ride() then
    daily.add(result.score)
    tally.add("daily")
  end
  save()
end)

return goals
