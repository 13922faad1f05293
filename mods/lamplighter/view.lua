-- The camera circles the keeper, by the mouse or a stick, and comes closer rather than pass through a wall.

local island = require("island")

local tuning = data.lamplighter.tuning.camera

local HEAD = vec(0, 1, 0)
local WALLS = { layers = "default" }

--- At a yaw of 0 the camera looks toward -z. A positive pitch looks down.
local view = { yaw = 0, pitch = 0.2 }
local distance = tuning.distance

--- Turns a direction from the camera's point of view into the world's.
---@param right number
---@param forward number
---@return vector
function view.on_the_level(right, forward)
  local sin, cos = math.sin(view.yaw), math.cos(view.yaw)
  return vec(right * cos - forward * sin, 0, -right * sin - forward * cos)
end

local function turn()
  local stick = vec(input.axis("look_left", "look_right"), input.axis("look_up", "look_down"))
  local look = (input.motion() * tuning.mouse_turn + stick * tuning.stick_turn / 60) * settings.look_speed
  local down = settings.invert_look and -look.y or look.y
  view.yaw = view.yaw - look.x
  view.pitch = math.clamp(view.pitch + down, tuning.lowest_pitch, tuning.highest_pitch)
end

--- Call it after the keeper has moved.
function view.follow()
  turn()
  local target = island.keeper:position() + HEAD
  local away = view.on_the_level(0, -math.cos(view.pitch)) + vec(0, math.sin(view.pitch), 0)
  local wall, room = physics.sweep({ shape = "ball", radius = 0.35, position = target }, away * tuning.distance, WALLS)
  distance = math.min(math.lerp(distance, tuning.distance, 0.05), wall and math.max(room, 0.5) or math.huge)
  local position = target + away * distance
  camera.set({ position = vec(position.x, math.max(position.y, 0.5), position.z), target = target })
end

return view
