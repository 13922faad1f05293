-- Thrust burns fuel for real speed. Feats fill the tank, which is measured in seconds of boost.

local animation = require("animation")
local perks = require("frontier.perks")
local pod = require("pod")
local run = require("run")
local track = require("track")

local tuning = data.space_cowboy.frontier.boost

local boost = { fuel = tuning.first_fuel, is_on = false }

---@return number seconds
function boost.capacity()
  return tuning.tank * perks.factor("tank")
end

--- It takes a little fuel to light, so that an empty tank does not stutter.
---@return boolean
function boost.is_ready()
  return boost.fuel >= tuning.fuel_to_light
end

events.on("space_cowboy.feat", function(_, feat)
  boost.fuel = math.min(boost.fuel + (feat.fuel or 0), boost.capacity())
end)

events.on("tick", function(dt)
  if not run.is_racing() then
    return
  end
  local was_on = boost.is_on
  boost.is_on = pod.thrust > 0.5 and (boost.is_ready() or was_on and boost.fuel > 0)
  local wanted = 0
  if boost.is_on then
    boost.fuel = math.max(0, boost.fuel - dt * perks.factor("burn"))
    wanted = (tuning.speed + tuning.share_of_speed * track.speed()) * perks.factor("surge")
  end
  local step = (boost.is_on and tuning.acceleration or tuning.braking) * dt
  track.surge = track.surge + math.clamp(wanted - track.surge, -step, step)
  animation.flare = math.min(1, track.surge / tuning.speed) * tuning.flare
  if boost.is_on ~= was_on then
    events.emit("space_cowboy.boost", boost.is_on)
  end
end)

return boost
