-- Where the player is pointing, with the mouse or with the arrow keys, whichever moved last.

local grid = require("grid")
local ui = require("lib.ui")
local viewport = require("view.viewport")

---@class Cursor
---@field position vector In the world.
---@field point vector? The nearest grid point; nil while the pointer is over the interface or outside the window.
---@field by_keys boolean
local cursor = { position = vector.zero, by_keys = false }

local ARROWS = { cursor_left = vec(-1, 0), cursor_right = vec(1, 0), cursor_up = vec(0, 1), cursor_down = vec(0, -1) }
local FLAT = vec(1, 1, 0)

---@type vector?
local last_pointer
local has_pointed = false

---@param level PuenteLevel
---@param arrows_taken boolean Whether a panel is using the arrow keys.
function cursor.update(level, arrows_taken)
  local pointer, step = input.pointer(), vector.zero
  if last_pointer and pointer ~= last_pointer or input.pressed("point") then
    cursor.by_keys, has_pointed = false, true
  end
  last_pointer = pointer
  for action, direction in pairs(ARROWS) do
    if input.repeated(action) and not arrows_taken then
      step = step + direction
    end
  end
  -- A pad has no pointer, so its cursor is there from the first press.
  if step ~= vector.zero or input.uses_pad() and not cursor.point and not has_pointed then
    local wanted = cursor.point and cursor.point + step or level.anchors[1] or vec(0, level.road_row)
    cursor.point = grid.nearest(grid.to_world(wanted))
    cursor.by_keys, cursor.position = true, grid.to_world(cursor.point)
    viewport.reveal(cursor.position)
  end
  if not cursor.by_keys then
    cursor.position = camera.to_world(pointer) * FLAT
    cursor.point = has_pointed and pointer.x >= 0 and not ui.pointer_is_over() and grid.nearest(cursor.position) or nil
  end
end

--- Whether hints should speak of the mouse, and not of keys or a pad.
---@return boolean
function cursor.by_mouse()
  return not cursor.by_keys and not input.uses_pad()
end

--- Like `point`, but also while the pointer is over the interface, for the end of a drag.
---@return vector
function cursor.nearest_point()
  return grid.nearest(cursor.position)
end

--- From the cursor to the nearest place on a line between two places in the world.
---@param from vector
---@param to vector
---@return number
function cursor.distance(from, to)
  local span, offset = (to - from) * FLAT, (cursor.position - from) * FLAT
  local share = math.clamp(vector.dot(offset, span) / math.max(vector.dot(span, span), 1e-6), 0, 1)
  return vector.magnitude(offset - span * share)
end

return cursor
