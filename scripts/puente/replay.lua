-- The slow-motion replay of a collapse: the trial is run again, at full tilt until just before the first break.

local trials = require("trial")

local replay = {}

local timing = data.puente.view.replay
local FASTEST = 16

---@param original Trial
---@return integer first The first step that is shown slowly.
---@return integer last
local function slow_steps(original)
  local step = assert(original.first_break).step
  local lead, tail = timing.lead_seconds * trials.STEPS_PER_SECOND, timing.tail_seconds * trials.STEPS_PER_SECOND
  return math.max(0, step - math.round(lead)), step + math.round(tail)
end

---@param original Trial
---@param beams Beam[]
---@return Trial
function replay.begin(original, beams)
  local copy = trials.begin(original.level, beams, true)
  copy.departure = original.departure
  return copy
end

--- What the replay is doing, and how far through that it is. Nil when it is over, and the wreck settles at full speed.
---@param original Trial
---@param copy Trial
---@return ("seeking"|"slow")? part
---@return number progress
function replay.part(original, copy)
  local first, last = slow_steps(original)
  if copy.steps < first then
    return "seeking", copy.steps / first
  elseif copy.steps < last then
    return "slow", (copy.steps - first) / (last - first)
  end
  return nil, 1
end

---@param original Trial
---@param copy Trial
---@return number? speed Of the world; nil when the replay is over.
function replay.speed(original, copy)
  local part = replay.part(original, copy)
  if part == "seeking" then
    return math.min(FASTEST, slow_steps(original) - copy.steps)
  end
  return part and timing.speed
end

return replay
