-- Readers for the values in a level's JSON. Each returns its value, or raises an error that names the field.

local grid = require("grid")
local text = require("text")

local fields = {}

local HIGHEST = 1000

---@param holds any
---@param field string
---@param expected string
---@param value any
function fields.expect(holds, field, expected, value)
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
function fields.list(field, value, read_item)
  fields.expect(type(value) == "table" and (#value > 0 or next(value) == nil), field, "a list", value)
  local items = {}
  for place = 1, #value do
    items[place] = read_item(field .. ", item " .. place, value[place])
  end
  return items
end

---@param field string
---@param value any
---@return number
function fields.height(field, value)
  fields.expect(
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
function fields.point(field, value)
  local found, cause = grid.read(value)
  return found or error(field .. ": " .. cause, 0)
end

---@param field string
---@param value any
---@return vector[]
function fields.two_points(field, value)
  fields.expect(type(value) == "table" and #value == 2, field, "two grid points", value)
  return fields.list(field, value, fields.point)
end

---@param field string
---@param value any
---@param collection table<string, any>
---@return string
function fields.id_in(field, value, collection)
  fields.expect(collection[value or false], field, "one of " .. table.concat(text.ids(collection), ", "), value)
  return value
end

---@param field string
---@param value any
---@return string
function fields.material(field, value)
  return fields.id_in(field, value, data.puente.materials)
end

---@param value any
---@param default any
---@return any
function fields.optional(value, default)
  if value == nil then
    return default
  end
  return value
end

---@param field string
---@param value any
---@param lowest number
---@param highest number
---@return number
function fields.number(field, value, lowest, highest)
  local fits = type(value) == "number" and value >= lowest and value <= highest
  fields.expect(fits, field, string.format("a number from %g to %g", lowest, highest), value)
  return value
end

---@param field string
---@param value any
---@param lowest integer
---@param highest integer
---@return integer
function fields.whole(field, value, lowest, highest)
  local fits = type(value) == "number" and value % 1 == 0 and value >= lowest and value <= highest
  fields.expect(fits, field, string.format("a whole number from %d to %d", lowest, highest), value)
  return value
end

---@param field string
---@param value any
---@return integer
function fields.row(field, value)
  return fields.whole(field, value, 0, grid.ROWS - 1)
end

---@param field string
---@param value any
---@return number
function fields.pounds(field, value)
  fields.expect(type(value) == "number" and value >= 0, field, "a number that is 0 or more", value)
  return value
end

---@param field string
---@param value any
---@param example string
---@return table
function fields.object(field, value, example)
  fields.expect(type(value) == "table" and #value == 0, field, "an object such as " .. example, value)
  return value
end

return fields
