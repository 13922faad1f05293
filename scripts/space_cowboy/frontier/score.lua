-- The score is the sum of a few sources, each paid at the multiplier of the moment.

local boost = require("frontier.boost")
local multiplier = require("frontier.multiplier")
local perks = require("frontier.perks")
local run = require("run")
local track = require("track")

require("frontier.feats")

local tuning = data.space_cowboy.frontier.score

---@type table<string, number> With the fractions that `run.result.points` leaves out.
local earned = {}
local total = 0

---@type table<string, integer>
local shown = {}
run.result.points = shown
for _, source in ipairs(tuning.sources) do
  shown[source] = 0
end

---@param source string
---@param points number
---@return number paid
local function pay(source, points)
  local paid = points * multiplier.value() * perks.factor(source)
  earned[source] = (earned[source] or 0) + paid
  total = total + math.floor(earned[source]) - (shown[source] or 0)
  shown[source] = math.floor(earned[source])
  return paid
end

events.on("space_cowboy.feat", function(id, feat)
  events.emit("space_cowboy.paid", id, math.floor(pay(feat.source, feat.points)))
end)

events.on("step", function()
  if run.phase == "flying" then
    pay("distance", tuning.per_metre * track.scroll_speed / 60)
    if boost.is_on then
      pay("boost", tuning.per_boost_second / 60)
    end
  end
end)

rules.wrap("space_cowboy.score", function()
  return total
end)
