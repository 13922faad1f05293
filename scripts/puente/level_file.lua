-- Reads and checks a level. Fields that the game does not know are left for mods, in `level.source`.

local fields = require("fields")
local grid = require("grid")
local problems = require("problems.fields")
local road = require("road")

local level_file = { HEIGHTS = 100 }

---@class PuenteLevel: Problems
---@field name string
---@field title string Its name in the player's language.
---@field heights number[] The ground at x = -50, -49, … 49.
---@field road_row integer
---@field surface number The height at which the train runs on the near bank.
---@field far_row integer The road's row at the far bank.
---@field far_surface number
---@field ramp {from: vector, to: vector}? The grid points between which the road slopes.
---@field budget number
---@field par number? The most that a bridge may cost to earn the par medal.
---@field low_stress number The highest peak stress that earns the medal for a sound bridge.
---@field anchors vector[]
---@field materials string[] Those on offer besides the ones that are everywhere.
---@field train string
---@field theme table
---@field water number The height of the river.
---@field hint string?
---@field tutorial vector[][] Beams to suggest, one after another.
---@field source table The level's JSON.

---@param source any
---@return PuenteLevel
local function read(source)
  fields.expect(type(source) == "table" and #source == 0, "the level", "an object", source)
  fields.expect(type(source.name) == "string", "name", "a string", source.name)
  fields.expect(type(source.version) == "string", "version", 'a string such as "1.0"', source.version)
  local heights = fields.list("heights", source.heights, fields.height)
  fields.expect(#heights == level_file.HEIGHTS, "heights", level_file.HEIGHTS .. " numbers", heights)
  local row = fields.row("roadLevel", source.roadLevel)
  local far_row = fields.row("far_road_level", fields.optional(source.far_road_level, row))
  local budget = fields.pounds("budget", source.budget)
  local low_stress = fields.optional(source.low_stress, data.puente.rules.low_stress)
  fields.expect(source.hint == nil or type(source.hint) == "string", "hint", "a string", source.hint)
  local surface = grid.to_world(vec(0, row)).y + data.puente.physics.road_radius
  local far_surface = surface + far_row - row
  local river = math.min(math.min(unpack(heights)) + 1.5, surface - 3, far_surface - 3)
  local level = {
    name = source.name,
    title = source.name,
    heights = heights,
    road_row = row,
    surface = surface,
    far_row = far_row,
    far_surface = far_surface,
    budget = budget,
    par = source.par ~= nil and fields.pounds("par", source.par) or nil,
    low_stress = fields.number("low_stress", low_stress, 0.01, 1),
    anchors = fields.list("anchorPointLocations", source.anchorPointLocations, fields.point),
    materials = fields.list("materials", fields.optional(source.materials, {}), fields.material),
    train = fields.id_in("train", fields.optional(source.train, "local"), data.puente.trains),
    theme = data.puente.themes[fields.id_in("theme", fields.optional(source.theme, "meadow"), data.puente.themes)],
    water = fields.height("water", fields.optional(source.water, river)),
    hint = source.hint ~= "" and source.hint or nil,
    tutorial = fields.list("tutorial", fields.optional(source.tutorial, {}), fields.two_points),
    source = source,
  }
  level.ramp = road.ramp(level)
  problems.read(source, level)
  return level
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
