-- Who steers: the player's keys or the autopilot.

local autopilot = require("autopilot")
local mode = require("mode")
local pod = require("pod")
local run = require("run")

local controls = {}

---@return number strafe -1 is left.
---@return number thrust -1 is back.
local function steer()
  if settings.autopilot then
    return autopilot.strafe(), 0
  end
  return input.axis("left", "right"), input.axis("back", "forward")
end
local steer_rule = rules.define("steer", steer)

--- Frontier follows a stick all the way. In Classic a control is on or off.
---@param control number
---@return number
local function limit(control)
  return mode.is_frontier and math.clamp(control, -1, 1) or math.sign(control)
end

function controls.read()
  if run.phase == "flying" then
    local strafe, thrust = steer_rule()
    pod.strafe, pod.thrust = limit(strafe), limit(thrust)
  end
end

return controls
