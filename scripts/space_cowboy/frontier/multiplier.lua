-- Feats build the multiplier. It ebbs while the pod plays safe, and a scrape takes it all.

local perks = require("frontier.perks")
local run = require("run")

local tuning = data.space_cowboy.frontier.multiplier

local multiplier = {
  --- The multiplier, and as a fraction the way to the next.
  charge = 1,
}

local last_feat = 0

---@return integer
function multiplier.value()
  return math.floor(multiplier.charge)
end

events.on("space_cowboy.feat", function(_, feat)
  if feat.charge then
    local before = multiplier.value()
    local gain = feat.charge * perks.factor("charge") / (1 + tuning.steepness * (before - 1))
    multiplier.charge = math.min(multiplier.charge + gain, tuning.most + 0.99)
    last_feat = run.result.time
    if multiplier.value() > before then
      events.emit("space_cowboy.multiplier_raised", multiplier.value())
    end
  end
end)

events.on("space_cowboy.scraped", function()
  multiplier.charge = perks.has("luck") and math.ceil(multiplier.value() / 2) or 1
end)

events.on("tick", function(dt)
  if run.is_racing() and run.result.time - last_feat > tuning.hold_seconds then
    multiplier.charge = math.max(1, multiplier.charge - tuning.ebb_per_second * dt)
  end
end)

return multiplier
