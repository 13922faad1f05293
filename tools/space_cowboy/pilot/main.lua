-- A pilot for tuning Frontier. It knows nothing of the lane. Several times a second it looks at the screen and chooses
-- its keys, which go down a quarter of a second later. tools/space_cowboy/fairness.py flies it over many seeds.

local boost = require("space_cowboy.frontier.boost")
local eyes = require("eyes")
local mind = require("mind")
local pod = require("space_cowboy.pod")
local run = require("space_cowboy.run")
local track = require("space_cowboy.track")

local handling = data.space_cowboy.pod
local tuning = data.pilot.pilot

---@type integer[] The strafe for each tick to come, the next one first.
local queued = table.create(tuning.reaction_ticks, 0)
---@type integer[]
local thrusts = table.create(tuning.reaction_ticks, 0)
local target, thrust, lapse = 0, 0, 0

-- The HUD and the pod's loose parts do not affect a ride, and a thousand rides go a third faster without them.
local function nothing() end
require("space_cowboy.frontier.screens.hud").draw = nothing
require("space_cowboy.animation").step = nothing
require("space_cowboy.effects").step = nothing

--- One tick of the pod's motion, as the pilot has learnt to expect it. It knows nothing of wind.
---@return number x
---@return number speed
local function imagine(x, speed, strafe)
  speed = speed + (strafe * handling.strafe_acceleration - speed * handling.drag) / 60
  return x + speed / 60, speed
end

local function glance()
  local errors, style = tuning.errors, tuning.styles[settings.style]
  local x, speed = pod.position.x + random.number(-errors.aim_metres, errors.aim_metres), pod.velocity.x
  for _, strafe in ipairs(queued) do
    x, speed = imagine(x, speed, strafe)
  end
  lapse = random.chance(errors.lapse_chance) and errors.lapse_glances or lapse - 1
  if lapse <= 0 then
    local is_clear
    target, is_clear = mind.choose(eyes.look(), x, speed, target, style)
    local has_fuel = boost.fuel > (thrust > 0 and 0 or boost.capacity() / 2)
    thrust = style.boosts and is_clear and has_fuel and 1 or 0
  end
  local slip = random.chance(errors.wrong_key_chance) and -1 or 1
  -- A finger comes off a key a little early or late.
  local braking = mind.BRAKING_SECONDS + random.number(-1, 1) * errors.timing_ticks / 60
  for _ = 1, tuning.glance_ticks do
    local miss = target - x - speed * braking
    local strafe = math.abs(miss) > 0.25 and math.sign(miss) * slip or 0
    table.insert(queued, strafe)
    table.insert(thrusts, thrust)
    x, speed = imagine(x, speed, strafe)
  end
end

rules.wrap("space_cowboy.steer", function()
  if run.steps % tuning.glance_ticks == 0 then
    glance()
  end
  return table.remove(queued, 1), table.remove(thrusts, 1)
end)

-- The tool reads the cause from the result.
events.on("space_cowboy.crashed", function(result, obstacle)
  local section = track.section(track.crossed + 1)
  local report = table.clone(result)
  report.cause = obstacle:has_tag("set_piece") and section.set_piece or "scatter"
  report.region = section.region
  game.set_result(report)
end)
