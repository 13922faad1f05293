-- Follows the lane by holding left, right or neither, as a player would.

local pod = require("pod")
local track = require("track")

local tuning = data.space_cowboy.autopilot

local autopilot = {}

---@return integer
function autopilot.strafe()
  local ahead = track.travelled - pod.position.z + track.speed() * tuning.lookahead_seconds
  local wanted_speed = (track.lane_at(ahead) - pod.position.x) / tuning.lookahead_seconds
  local shortfall = wanted_speed - pod.velocity.x
  return math.abs(shortfall) > tuning.dead_zone and math.sign(shortfall) or 0
end

return autopilot
