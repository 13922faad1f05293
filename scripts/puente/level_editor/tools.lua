-- The level editor's tools. Each says what a gesture does to the draft, and what removing at a point does.

local drafts = require("level_editor.drafts")
local grid = require("grid")

---@class LevelTool
---@field id string
---@field gesture "brush"|"point"|"box"|"line" The last two are a drag, or a press at each end.
---@field use fun(draft: table, from: vector, to: vector): table A brush gets metres, and the others grid points.
---@field remove (fun(draft: table, point: vector): table)?

---@param point vector
---@return integer[]
local function written(point)
  return { point.x, point.y }
end

---@param corners integer[][]
---@param point vector
---@return boolean
local function box_holds(corners, point)
  local a, b = vec(corners[1][1], corners[1][2]), vec(corners[2][1], corners[2][2])
  return vector.clamp(point, vector.min(a, b), vector.max(a, b)) == point
end

---@type LevelTool[]
local tools = {
  { id = "ground", gesture = "brush", use = drafts.shape_ground },
  { id = "anchors", gesture = "point", use = drafts.toggle_anchor },
  {
    id = "road",
    gesture = "point",
    use = function(draft, point)
      local climb = (draft.far_road_level or draft.roadLevel) - draft.roadLevel
      return drafts.move_banks(draft, point.y, math.clamp(point.y + climb, 0, grid.ROWS - 1))
    end,
  },
  {
    id = "far-bank",
    gesture = "point",
    use = function(draft, point)
      return drafts.move_banks(draft, draft.roadLevel, point.y)
    end,
  },
  {
    id = "water",
    gesture = "point",
    use = function(draft, point)
      return drafts.with(draft, "water", grid.to_world(point).y)
    end,
    remove = function(draft)
      return drafts.with(draft, "water", nil)
    end,
  },
  {
    id = "zones",
    gesture = "box",
    use = function(draft, from, to)
      return drafts.add(draft, "zones", { written(vector.min(from, to)), written(vector.max(from, to)) })
    end,
    remove = function(draft, point)
      return drafts.remove(draft, "zones", function(zone)
        return box_holds(zone, point)
      end)
    end,
  },
  {
    id = "boats",
    gesture = "box",
    use = function(draft, from, to)
      local low, high = vector.min(from, to), vector.max(from, to)
      return drafts.add(draft, "boats", { left = low.x, right = high.x, top = high.y })
    end,
    remove = function(draft, point)
      return drafts.remove(draft, "boats", function(boat)
        return box_holds({ { boat.left, 0 }, { boat.right, boat.top } }, point)
      end)
    end,
  },
  {
    id = "tutorial",
    gesture = "line",
    use = function(draft, from, to)
      return drafts.add(draft, "tutorial", { written(from), written(to) })
    end,
    remove = function(draft, point)
      return drafts.remove(draft, "tutorial", function(ends)
        return box_holds(ends, point)
      end)
    end,
  },
}

return tools
