-- Changes to a level's JSON. Each returns a new draft, so that the undo history can share the old ones.

local level_file = require("level_file")
local terrain = require("terrain")

local drafts = {}

--- A plain valley to start from.
---@return table
function drafts.blank()
  local heights = {}
  for place = 1, level_file.HEIGHTS do
    heights[place] = math.clamp(3 * math.abs(place + terrain.WEST - 0.5) - 22.5, -5, 3)
  end
  return {
    name = locale.text("new-level-name"),
    version = "1.0",
    heights = heights,
    roadLevel = 18,
    budget = 2000,
    anchorPointLocations = { { 12, 18 }, { 28, 18 } },
  }
end

---@param draft table
---@param field string
---@param value any
---@return table
function drafts.with(draft, field, value)
  local changed = table.clone(draft)
  changed[field] = value
  return changed
end

--- Lays the ground along a line between two places, each in whole metres.
---@param draft table
---@param from vector
---@param to vector
---@return table
function drafts.shape_ground(draft, from, to)
  local heights = table.clone(draft.heights)
  for x = math.max(math.min(from.x, to.x), terrain.WEST), math.min(math.max(from.x, to.x), terrain.EAST) do
    local y = from.x == to.x and to.y or math.map(x, from.x, to.x, from.y, to.y)
    heights[x - terrain.WEST + 1] = math.round(y * 10) / 10
  end
  return drafts.with(draft, "heights", heights)
end

--- Adds an anchor, or removes the one that is there.
---@param draft table
---@param point vector
---@return table
function drafts.toggle_anchor(draft, point)
  local anchors = {}
  for _, anchor in ipairs(draft.anchorPointLocations) do
    if vec(anchor[1], anchor[2]) ~= point then
      table.insert(anchors, anchor)
    end
  end
  if #anchors == #draft.anchorPointLocations then
    table.insert(anchors, { point.x, point.y })
  end
  return drafts.with(draft, "anchorPointLocations", anchors)
end

--- The banks and the anchors that are level with the road go with it, and the banks cut through higher ground.
---@param draft table
---@param row integer
---@return table
function drafts.move_road(draft, row)
  local level, changed = assert(level_file.read(draft)), drafts.with(draft, "roadLevel", row)
  local surface = level.surface + row - level.road_row
  changed.heights, changed.anchorPointLocations = {}, {}
  for place, height in ipairs(draft.heights) do
    changed.heights[place] = terrain.has_track(level, place + terrain.WEST - 1) and surface or math.min(height, surface)
  end
  local taken = {}
  for _, anchor in ipairs(level.anchors) do
    local point = anchor.y == level.road_row and vec(anchor.x, row) or anchor
    if not table.find(taken, point) then
      table.insert(taken, point)
      table.insert(changed.anchorPointLocations, { point.x, point.y })
    end
  end
  return changed
end

--- What would keep any bridge from winning, if it is plain to see.
---@param level PuenteLevel
---@return string?
function drafts.warning(level)
  if #level.anchors == 0 then
    return locale.text("no-anchor")
  elseif not terrain.has_track(level, (terrain.gap(level))) then
    return locale.text("no-start")
  elseif not terrain.has_track(level, data.puente.rules.goal_x) then
    return locale.text("no-goal")
  end
  return nil
end

return drafts
