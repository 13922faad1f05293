-- The camera: it frames the level, pans and zooms, keeps the train in sight, and closes in on a break.

local grid = require("grid")
local hills = require("view.hills")
local terrain = require("terrain")

local viewport = {}

local limits = data.puente.view.camera
--- The view that the player chose, and the one on screen, each as `vec(x, y, height)`.
local chosen, shown = vec(0, 0, 20), vec(0, 0, 20)
local last_pointer = vector.zero

--- Frames the gap, the anchors, and room to build above them.
---@param level PuenteLevel
function viewport.fit(level)
  local west, east = terrain.gap(level)
  local low = vec(west, math.max(level.water, level.surface - 2 * limits.margin))
  local high = vec(east, level.surface + math.max(limits.margin, (east - west) / 4))
  for _, anchor in ipairs(level.anchors) do
    low, high = vector.min(low, grid.to_world(anchor)), vector.max(high, grid.to_world(anchor))
  end
  local size, middle, width, height = high - low, (low + high) / 2, draw.size()
  local needed = math.max(limits.home_height, size.y * 1.6, (size.x + 2 * limits.margin) * height / width)
  chosen = vec(middle.x, middle.y, math.min(needed, limits.max_height))
end

function viewport.fit_grid()
  local middle = grid.to_world(vec(grid.COLUMNS - 1, grid.ROWS - 1) / 2)
  chosen = vec(middle.x, middle.y, grid.ROWS * 1.25)
end

--- Goes to the chosen view at once.
function viewport.cut()
  shown = chosen
  camera.set({ position = vec(shown.x, shown.y), height = shown.z, cut = true })
end

--- Pans just far enough to show a place.
---@param position vector
function viewport.reveal(position)
  local width, height = draw.size()
  local reach = vec(width / height * 0.45, 0.35) * chosen.z
  local middle = vector.clamp(chosen, position - reach, position + reach)
  chosen = vec(middle.x, middle.y, chosen.z)
end

--- The wheel zooms about the pointer, and the keys about the middle.
function viewport.steer()
  local pointer, _, canvas_height = input.pointer(), draw.size()
  local notches = input.wheel() + input.axis("zoom_out", "zoom_in") / 6
  local height = math.clamp(chosen.z / limits.zoom_step ^ notches, limits.min_height, limits.max_height)
  local middle = vec(chosen.x, chosen.y)
  if input.wheel() ~= 0 then
    middle = vector.lerp((camera.to_world(pointer)), middle, height / chosen.z)
  end
  local keys = vec(input.axis("pan_left", "pan_right"), input.axis("pan_down", "pan_up"))
  middle = middle + keys * (limits.pan_speed * height / 60)
  if input.down("drag_view") and not input.pressed("drag_view") then
    local drag = (pointer - last_pointer) * vec(-1, 1) * (shown.z / canvas_height)
    middle, shown = middle + drag, shown + drag
  end
  local x, y = limits.pan_limit[1], limits.pan_limit[2]
  chosen, last_pointer = vec(math.clamp(middle.x, -x, x), math.clamp(middle.y, -y, y), height), pointer
end

--- Eases toward the chosen view, or away from it to show what is going on.
---@param train_x number? Where the train is, once it has been sent.
---@param close_up vector? A place to look at closely.
function viewport.update(train_x, close_up)
  local target, width, height = chosen, draw.size()
  if close_up and not game.reduced_motion() then
    target = vec(close_up.x, close_up.y, math.min(chosen.z, limits.close_up_height))
  elseif train_x then
    local ahead = math.min(train_x, data.puente.rules.goal_x) + limits.train_lead
    target = chosen + vec(math.max(0, ahead - chosen.x - chosen.z * width / height / 2), 0)
    if settings.follow_train then
      target = vec(math.min(train_x - limits.train_lead, target.x), target.y, target.z)
    end
  end
  shown = vector.magnitude(target - shown) < 0.005 and target or vector.lerp(shown, target, limits.easing)
  camera.set({ position = vec(shown.x, shown.y), height = shown.z })
  hills.follow_camera()
end

return viewport
