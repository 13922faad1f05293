-- Reads and checks a level. Fields that the game does not know are left for mods, in `level.source`.

local grid = require("grid")
local text = require("text")

local level_file = { HEIGHTS = 100 }

local HIGHEST = 1000

---@class PuenteLevel
---@field name string
---@field title string Its name in the player's language.
---@field heights number[] The ground at x = -50, -49, … 49.
---@field road_row integer
---@field surface number The height at which the train runs.
---@field budget number
---@field anchors vector[]
---@field materials string[] Those on offer besides the ones that are everywhere.
---@field train string
---@field theme table
---@field water number The height of the river.
---@field hint string?
---@field tutorial vector[][] Beams to suggest, one after another.
---@field source table The level's JSON.

---@param holds any
---@param field string
---@param expected string
---@param value any
local function expect(holds, field, expected, value)
  if not holds then
    local cause = value == nil and "is missing (expected %s)" or "expected %s, got %s"
    error(field .. ": " .. string.format(cause, expected, text.describe(value)), 0)
  end
end

---@generic T
---@param field string
---@param value any
---@param read_item fun(field: string, item: any): T
---@return T[]
local function list(field, value, read_item)
  expect(type(value) == "table" and (#value > 0 or next(value) == nil), field, "a list", value)
  local items = {}
  for place = 1, #value do
    items[place] = read_item(field .. ", item " .. place, value[place])
  end
  return items
end

---@param field string
---@param value any
---@return number
local function height(field, value)
  expect(
    type(value) == "number" and math.abs(value) <= HIGHEST,
    field,
    "a number of metres within ±" .. HIGHEST,
    value
  )
  return value
end

---@param field string
---@param value any
---@return vector
local function point(field, value)
  local found, cause = grid.read(value)
  return found or error(field .. ": " .. cause, 0)
end

---@param field string
---@param value any
---@return vector[]
local function two_points(field, value)
  expect(type(value) == "table" and #value == 2, field, "two grid points", value)
  return list(field, value, point)
end

---@param field string
---@param value any
---@param collection table<string, any>
---@return string
local function id_in(field, value, collection)
  expect(collection[value or false], field, "one of " .. table.concat(text.ids(collection), ", "), value)
  return value
end

---@param field string
---@param value any
---@return string
local function material(field, value)
  return id_in(field, value, data.puente.materials)
end

---@param value any
---@param default any
---@return any
local function optional(value, default)
  if value == nil then
    return default
  end
  return value
end

---@param source any
---@return PuenteLevel
local function read(source)
  expect(type(source) == "table" and #source == 0, "the level", "an object", source)
  expect(type(source.name) == "string", "name", "a string", source.name)
  expect(type(source.version) == "string", "version", 'a string such as "1.0"', source.version)
  local heights = list("heights", source.heights, height)
  expect(#heights == level_file.HEIGHTS, "heights", level_file.HEIGHTS .. " numbers", heights)
  local row = source.roadLevel
  local on_grid = type(row) == "number" and row % 1 == 0 and row >= 0 and row < grid.ROWS
  expect(on_grid, "roadLevel", "a whole number from 0 to " .. grid.ROWS - 1, row)
  expect(type(source.budget) == "number" and source.budget >= 0, "budget", "a number that is 0 or more", source.budget)
  expect(source.hint == nil or type(source.hint) == "string", "hint", "a string", source.hint)
  local surface = grid.to_world(vec(0, row)).y + data.puente.physics.road_radius
  local river = math.min(math.min(unpack(heights)) + 1.5, surface - 3)
  return {
    name = source.name,
    title = source.name,
    heights = heights,
    road_row = row,
    surface = surface,
    budget = source.budget,
    anchors = list("anchorPointLocations", source.anchorPointLocations, point),
    materials = list("materials", optional(source.materials, {}), material),
    train = id_in("train", optional(source.train, "local"), data.puente.trains),
    theme = data.puente.themes[id_in("theme", optional(source.theme, "meadow"), data.puente.themes)],
    water = height("water", optional(source.water, river)),
    hint = source.hint ~= "" and source.hint or nil,
    tutorial = list("tutorial", optional(source.tutorial, {}), two_points),
    source = source,
  }
end

---@param source any A level's JSON.
---@return PuenteLevel? level
---@return string? problem Names the field and the cause.
function level_file.read(source)
  local ok, level = pcall(read, source)
  if ok then
    return level
  end
  return nil, tostring(level)
end

--- Returns a list that a wrapper may change.
---@type fun(level: PuenteLevel): vector[]
local anchors = rules.define("anchors", function(level)
  return level.anchors
end)

--- A level's id without the `MOD:` that tells it from another mod's of the same name.
---@param id string
---@param entry Level
---@return string
function level_file.plain_id(id, entry)
  local prefix = (entry.package or "") .. ":"
  return string.sub(id, 1, #prefix) == prefix and string.sub(id, #prefix + 1) or id
end

---@param level PuenteLevel
---@param id string
---@param entry Level
local function translate(level, id, entry)
  local prefix = (entry.package or "puente") .. ":level-" .. level_file.plain_id(id, entry)
  level.title = locale.find(prefix .. "-name") or level.name
  level.hint = locale.find(prefix .. "-hint") or level.hint
end

---@param id string
---@return PuenteLevel? level
---@return string? problem Names the file too.
function level_file.load(id)
  local entry = levels.get(id)
  if not entry then
    return nil, 'the level "' .. id .. '" is gone'
  elseif entry.error then
    return nil, string.find(entry.error, entry.file, 1, true) and entry.error or entry.file .. ": " .. entry.error
  end
  local level, problem = level_file.read(entry.data)
  if not level then
    return nil, entry.file .. ": " .. problem
  end
  if not entry.own then
    translate(level, id, entry)
  end
  level.anchors = anchors(level)
  return level
end

return level_file
