-- Turns presses and drags into uses of a level editor's tool.

local cursor = require("editor.cursor")
local depth = require("view.depth")
local grid = require("grid")
local marks = require("view.marks")
local notice = require("screens.notice")
local paper = require("editor.paper")

local gestures = {}

local style = data.puente.view

--- Where a box or a line began, or where the brush was last.
---@type vector?
local start = nil

--- Drops a gesture that is half made, and returns whether there was one.
---@return boolean
function gestures.cancel()
  local had_begun = start ~= nil
  start = nil
  return had_begun
end

---@return boolean
local function pressed()
  return cursor.point ~= nil and (input.pressed("point") or input.pressed("place"))
end

---@param tool LevelTool
---@param draft table
---@return table draft
---@return boolean? continues
local function brush(tool, draft)
  local place, last = vector.floor(cursor.position + vec(0.5, 0.5)), start
  local is_held = input.down("point") or input.down("place")
  start = (pressed() or last and is_held) and place or nil
  if cursor.point then
    marks.ring(place, 0.5, "#ffffff")
  end
  if pressed() then
    return tool.use(draft, place, place)
  elseif last and start and last ~= place then
    return tool.use(draft, last, place), true
  end
  return draft
end

---@param tool LevelTool
---@param draft table
---@return table draft
local function span(tool, draft)
  local from, to = start, cursor.nearest_point()
  if not from then
    start = pressed() and to or nil
    return draft
  elseif tool.gesture == "box" then
    paper.box(from, to, style.selection_color)
  else
    draw.in_world(depth.MARKS)
    paper.line(from, to, style.selection_color, 0.2)
    draw.on_screen()
  end
  if from == to or not (input.released("point") or input.pressed("place")) then
    return draft
  end
  start = nil
  if tool.gesture == "box" and (from.x == to.x or from.y == to.y) then
    notice.refuse(locale.text("flat-box"))
    return draft
  end
  return tool.use(draft, from, to)
end

---@param tool LevelTool
---@param draft table
---@return table draft The same one, unless it was changed.
---@return boolean? continues Whether the change belongs to the one before, for undo.
function gestures.update(tool, draft)
  local point = cursor.point
  if tool.gesture == "brush" then
    return brush(tool, draft)
  elseif point then
    marks.ring(grid.to_world(point), 0.5, "#ffffff")
  end
  if input.pressed("remove") then
    return not gestures.cancel() and point and tool.remove and tool.remove(draft, point) or draft
  elseif tool.gesture ~= "point" then
    return span(tool, draft)
  end
  return point and pressed() and tool.use(draft, point, point) or draft
end

return gestures
