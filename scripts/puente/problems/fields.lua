-- Reads the optional fields that set a level's problems.

local fields = require("fields")
local grid = require("grid")
local text = require("text")

local problems = { MOST_STOCK = 999, STRONGEST_WIND = 60, STRONGEST_EARTHQUAKE = 1 }

---@class Box
---@field low vector The corner with the smallest coordinates.
---@field high vector

---@class Boat
---@field left integer A column.
---@field right integer
---@field top integer A row.

---@alias Phase "train"|"oncoming"|"boats"

---@class Problems
---@field zones Box[] In grid points.
---@field boats Boat[]
---@field oncoming string? The id of the train from the far bank.
---@field stock table<string, integer>
---@field wind number In m/s.
---@field earthquake number In g.
---@field phases Phase[]

local BOAT_FIELDS = { left = true, right = true, top = true }
local PHASES = { train = true, oncoming = true, boats = true }

---@param field string
---@param value any
---@return Box
local function zone(field, value)
  local a, b = unpack(fields.two_points(field, value))
  if a.x == b.x or a.y == b.y then
    error(field .. ": the zone has no area (expected two opposite corners, such as [[18, 19], [22, 25]])", 0)
  end
  return { low = vector.min(a, b), high = vector.max(a, b) }
end

---@param field string
---@param value any
---@return Boat
local function boat(field, value)
  fields.object(field, value, '{"left": 18, "right": 22, "top": 16}')
  for _, name in ipairs(text.ids(value)) do
    fields.id_in(field .. ", a field's name", name, BOAT_FIELDS)
  end
  local left = fields.whole(field .. ", left", value.left, 0, grid.COLUMNS - 2)
  local right = fields.whole(field .. ", right", value.right, left + 1, grid.COLUMNS - 1)
  return { left = left, right = right, top = fields.row(field .. ", top", value.top) }
end

---@param value any
---@return table<string, integer>
local function stock(value)
  local counts = {}
  for _, id in ipairs(text.ids(fields.object("stock", value, '{"steel": 4}'))) do
    counts[fields.material("stock", id)] = fields.whole("stock, " .. id, value[id], 0, problems.MOST_STOCK)
  end
  return counts
end

---@param value any
---@param level PuenteLevel
---@return Phase[]
local function phases(value, level)
  local has = { train = true, oncoming = level.oncoming ~= nil, boats = #level.boats > 0 }
  local listed = {}
  local order = fields.list("phases", value, function(field, name)
    fields.id_in(field, name, PHASES)
    if listed[name] then
      error(string.format('%s: "%s" is listed twice', field, name), 0)
    elseif not has[name] then
      error(string.format('%s: the level has no "%s" for this phase', field, name), 0)
    end
    listed[name] = true
    return name
  end)
  if not listed.train then
    error('phases: "train" is missing (expected a list such as ["boats", "train"])', 0)
  end
  return order
end

--- Adds the problems to a level.
---@param source table
---@param level PuenteLevel
function problems.read(source, level)
  level.zones = fields.list("zones", fields.optional(source.zones, {}), zone)
  level.boats = fields.list("boats", fields.optional(source.boats, {}), boat)
  level.oncoming = source.oncoming ~= nil and fields.id_in("oncoming", source.oncoming, data.puente.trains) or nil
  level.stock = stock(fields.optional(source.stock, {}))
  level.wind = fields.number("wind", fields.optional(source.wind, 0), -problems.STRONGEST_WIND, problems.STRONGEST_WIND)
  level.earthquake =
    fields.number("earthquake", fields.optional(source.earthquake, 0), 0, problems.STRONGEST_EARTHQUAKE)
  level.phases = phases(fields.optional(source.phases, { "train" }), level)
end

return problems
