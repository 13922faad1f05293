-- The camera: it frames the level, pans and zooms, keeps the train in sight, and closes in on a break.

local design = require("design")
local earthquake = require("problems.earthquake")
local grid = require("grid")
local hills = require("view.hills")
local terrain = require("terrain")

local viewport = {}

local limits = data.puente.view.camera
--- The view that the player chose, and the one on screen, each as `vec(x, y, height)`.
local chosen, shown = vec(0, 0, 20), vec(0, 0, 20)
--- The least width and height that the last fit had to show, and the height that this came to on the canvas.
local fitted, fitted_height = vec(0, 20), 20
local last_pointer = vector.zero
--- How far an earthquake throws the view, in metres.
local jolt = vector.zero

events.on("puente.stepped", function(trial)
  jolt = game.reduced_motion() and vector.zero or earthquake.shaking(trial) * limits.jolt_per_g
end)

events.on("puente.building", function()
  jolt = vector.zero
end)

---@return number
local function height_to_fit()
  local width, height = draw.size()
  return math.max(fitted.y, fitted.x * height / width)
end

---@param middle vector
---@param size vector
local function fit(middle, size)
  fitted = size
  fitted_height = height_to_fit()
  chosen = vec(middle.x, middle.y, fitted_height)
end

--- A canvas of a new shape gets the same fit, and keeps any zoom that the player has added.
local function follow_canvas()
  local height = height_to_fit()
  if height ~= fitted_height then
    chosen = vec(chosen.x, chosen.y, chosen.z * height / fitted_height)
    fitted_height = height
  end
end

--- The corners of the box around the gap down to the river, the anchors, the boats and a bridge.
---@param level PuenteLevel
---@param beams Beam[]
---@return vector low
---@return vector high
function viewport.bounds(level, beams)
  local west, east = terrain.gap(level)
  local lower_bank, higher_bank = math.min(level.surface, level.far_surface), math.max(level.surface, level.far_surface)
  local low = vec(west, math.clamp(level.water, lower_bank - 2 * limits.margin, lower_bank))
  local high = vec(east, higher_bank + 2)
  local points = table.clone(level.anchors)
  for _, boat in ipairs(level.boats) do
    table.insert(points, vec(boat.left, boat.top))
  end
  if #beams > 0 then
    local least, most = design.bounds(beams)
    table.insert(points, least)
    table.insert(points, most)
  end
  for _, point in ipairs(points) do
    low = vector.min(low, grid.to_world(point))
    high = vector.max(high, grid.to_world(point))
  end
  return low, high
end

--- Frames the level, and room to build above it.
---@param level PuenteLevel
function viewport.fit(level)
  local west, east = terrain.gap(level)
  local low, high = viewport.bounds(level, {})
  local headroom = math.max(level.surface, level.far_surface) + math.max(limits.margin, (east - west) / 4)
  high = vec(high.x, math.max(high.y, headroom))
  local size = high - low
  local height = math.clamp(size.y * 1.6, limits.home_height, limits.max_height)
  fit((low + high) / 2, vec(size.x + 2 * limits.margin, height))
end

function viewport.fit_grid()
  fit(grid.to_world(vec(grid.COLUMNS - 1, grid.ROWS - 1) / 2), vec(grid.COLUMNS + limits.margin, grid.ROWS * 1.25))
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
---@return boolean moved
function viewport.steer()
  if input.pressed("drag_view") then
    last_pointer = input.pointer()
  end
  local pointer, _, canvas_height = input.pointer(), draw.size()
  local notches = input.wheel() + input.axis("zoom_out", "zoom_in") / 6
  local keys = vec(input.axis("pan_left", "pan_right"), input.axis("pan_down", "pan_up"))
  if notches == 0 and keys == vector.zero and not input.down("drag_view") then
    return false
  end
  local tallest = math.max(limits.max_height, fitted_height, chosen.z)
  local height = math.clamp(chosen.z / limits.zoom_step ^ notches, limits.min_height, tallest)
  local middle = vec(chosen.x, chosen.y)
  if input.wheel() ~= 0 then
    middle = vector.lerp((camera.to_world(pointer)), middle, height / chosen.z)
  end
  middle = middle + keys * (limits.pan_speed * height / 60)
  if input.down("drag_view") then
    local drag = (pointer - last_pointer) * vec(-1, 1) * (shown.z / canvas_height)
    middle = middle + drag
    shown = shown + drag
  end
  local x, y = limits.pan_limit[1], limits.pan_limit[2]
  chosen = vec(math.clamp(middle.x, -x, x), math.clamp(middle.y, -y, y), height)
  last_pointer = pointer
  return true
end

--- The chosen view, moved along as far as it takes to keep the train in sight.
---@param train_x number
---@return vector view
function viewport.following(train_x)
  local width, height = draw.size()
  local ahead = math.min(train_x, data.puente.rules.goal_x) + limits.train_lead
  local view = chosen + vec(math.max(0, ahead - chosen.x - chosen.z * width / height / 2), 0)
  if settings.follow_train then
    return vec(math.min(train_x - limits.train_lead, view.x), view.y, view.z)
  end
  return view
end

---@param position vector
---@return vector view
function viewport.close_up(position)
  return vec(position.x, position.y, math.min(chosen.z, limits.close_up_height))
end

--- The view that has a box of the world between two heights on the canvas.
---@param low vector
---@param high vector
---@param top number
---@param bottom number
---@return vector view
function viewport.framing(low, high, top, bottom)
  local width, height = draw.size()
  local size, middle = high - low, (low + high) / 2
  local metres_per_unit = math.max(size.x / width, size.y / (bottom - top))
  return vec(middle.x, middle.y + (top + bottom - height) / 2 * metres_per_unit, height * metres_per_unit)
end

--- Eases toward the chosen view, or toward another that shows what is going on.
---@param view vector?
function viewport.update(view)
  follow_canvas()
  local target = view or chosen
  shown = vector.magnitude(target - shown) < 0.005 and target or vector.lerp(shown, target, limits.easing)
  camera.set({ position = vec(shown.x, shown.y) + jolt, height = shown.z })
  hills.follow_camera()
end

return viewport
