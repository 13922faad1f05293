-- Changes to a level's JSON. Each returns a new draft, so that the undo history can share the old ones.

local changes = require("lib.changes")
local grid = require("grid")
local level_file = require("level_file")
local terrain = require("terrain")

local drafts = { LONGEST_NAME = 40 }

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

--- The traffic besides the train that a phase can be given to.
---@param draft table
---@return Phase[]
local function other_traffic(draft)
  local traffic = {}
  if draft.oncoming then
    table.insert(traffic, "oncoming")
  end
  if draft.boats and #draft.boats > 0 then
    table.insert(traffic, "boats")
  end
  return traffic
end

--- A phase goes when its traffic does.
---@param draft table
---@param field string
---@param value any
---@return table
function drafts.with(draft, field, value)
  local changed = table.clone(draft)
  changed[field] = value
  if changed.phases and value == nil then
    local phases = {}
    for _, phase in ipairs(changed.phases) do
      if phase == "train" or table.find(other_traffic(changed), phase) then
        table.insert(phases, phase)
      end
    end
    changed.phases = #phases > 1 and phases or nil
  end
  return changed
end

--- Every value that `phases` could have.
---@param draft table
---@return Phase[][]
function drafts.phase_orders(draft)
  local orders = { { "train" } }
  for _, phase in ipairs(other_traffic(draft)) do
    for _, order in ipairs(table.clone(orders)) do
      for place = 1, #order + 1 do
        local longer = table.clone(order)
        table.insert(longer, place, phase)
        table.insert(orders, longer)
      end
    end
  end
  return orders
end

---@param draft table
---@param field string One that holds a list, or is left out.
---@param item any
---@return table
function drafts.add(draft, field, item)
  local items = table.clone(draft[field] or {})
  table.insert(items, item)
  return drafts.with(draft, field, items)
end

--- Removes the last item of a list that matches, and the list itself once it is empty.
---@param draft table
---@param field string
---@param matches fun(item: any): boolean
---@return table
function drafts.remove(draft, field, matches)
  local items = table.clone(draft[field] or {})
  for place = #items, 1, -1 do
    if matches(items[place]) then
      table.remove(items, place)
      return drafts.with(draft, field, #items > 0 and items or nil)
    end
  end
  return draft
end

---@param draft table
---@param material string
---@param is_listed boolean Whether `materials` names it.
---@param count integer? Its stock, or nil for no limit.
---@return table
function drafts.offer(draft, material, is_listed, count)
  local stock = table.clone(draft.stock or {})
  stock[material] = count
  local changed = drafts.remove(drafts.with(draft, "stock", next(stock) and stock), "materials", function(id)
    return id == material
  end)
  return is_listed and drafts.add(changed, "materials", material) or changed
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

--- Sets the rows of the road on both sides. The banks and the anchors on the road go with it, and a bank that moves
--- cuts through higher ground.
---@param draft table
---@param near_row integer
---@param far_row integer
---@return table
function drafts.move_banks(draft, near_row, far_row)
  local level, changed = assert(level_file.read(draft)), drafts.with(draft, "roadLevel", near_row)
  changed.far_road_level = far_row ~= near_row and far_row or nil
  changed.heights = table.clone(draft.heights)
  for place, height in ipairs(draft.heights) do
    local x = place + terrain.WEST - 1
    local rise = x <= 0 and near_row - level.road_row or far_row - level.far_row
    local surface = terrain.bank(level, x) + rise
    if rise ~= 0 then
      changed.heights[place] = terrain.has_track(level, x) and surface or math.min(height, surface)
    end
  end
  changed.anchorPointLocations = {}
  local taken = {}
  for _, anchor in ipairs(level.anchors) do
    local is_near = grid.to_world(anchor).x <= 0
    local is_on_road = anchor.y == (is_near and level.road_row or level.far_row)
    local point = is_on_road and vec(anchor.x, is_near and near_row or far_row) or anchor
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

local WORDS_AND_LOOKS = { name = true, hint = true, theme = true, tutorial = true }

--- Whether a win of one is a win of the other.
---@param a table
---@param b table
---@return boolean
function drafts.plays_the_same(a, b)
  for _, source in ipairs({ a, b }) do
    for field in pairs(source) do
      if not WORDS_AND_LOOKS[field] and not changes.are_equal(a[field], b[field]) then
        return false
      end
    end
  end
  return true
end

return drafts
