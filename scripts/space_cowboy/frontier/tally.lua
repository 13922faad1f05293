-- This ride's figures, by the names that bounties and lessons use.

local boost = require("frontier.boost")
local run = require("run")

---@type table<string, number>
local figures = {}
local clean_gates = 0

local tally = {}

---@param stat string
---@param subject? string The id of a region or a set piece.
---@return number
function tally.get(stat, subject)
  return figures[subject and stat .. ":" .. subject or stat] or 0
end

---@param stat string
---@param amount? number
function tally.add(stat, amount)
  figures[stat] = (figures[stat] or 0) + (amount or 1)
end

--- For a figure that is the highest of something.
---@param stat string
---@param value number
function tally.reach(stat, value)
  figures[stat] = math.max(figures[stat] or 0, value)
end

events.on("space_cowboy.feat", function(id)
  tally.add(id)
  if id == "shave" and boost.is_on then
    tally.add("boosted_shave")
  end
end)

events.on("space_cowboy.multiplier_raised", function(value)
  tally.reach("multiplier", value)
end)

events.on("space_cowboy.section", function()
  tally.add("gate")
  clean_gates = clean_gates + 1
  tally.reach("clean_gates", clean_gates)
  if boost.is_on then
    tally.add("boosted_gate")
  end
end)

events.on("space_cowboy.scraped", function()
  tally.add("scrape")
  clean_gates = 0
end)

events.on("space_cowboy.region_entered", function(id)
  tally.add("region")
  tally.add("visit:" .. tostring(id))
end)

events.on("space_cowboy.set_piece_cleared", function(id)
  tally.add("clear:" .. id)
end)

events.on("step", function()
  figures.score = run.result.score
  figures.speed = run.result.peak_speed
  if boost.is_on and run.phase == "flying" then
    tally.add("boost_seconds", 1 / 60)
  end
end)

return tally
