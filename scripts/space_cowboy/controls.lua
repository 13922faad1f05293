-- Who steers: the player's keys or the autopilot.

local autopilot = require("autopilot")
local pod = require("pod")
local run = require("run")

local controls = {}

---@return integer strafe -1 is left.
---@return integer thrust -1 is back.
local function steer()
  if settings.autopilot then
    return autopilot.strafe(), 0
  end
  return input.axis("left", "right"), input.axis("back", "forward")
end
local steer_rule = rules.define("steer", steer)

function controls.read()
  if run.phase == "flying" then
    local strafe, thrust = steer_rule()
    pod.strafe, pod.thrust = math.sign(strafe), math.sign(thrust)
  end
end

return controls
