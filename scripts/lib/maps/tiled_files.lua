-- What all of Tiled's files have in common: their two formats, properties and colours.

local source = require("maps.source")
local tmx = require("maps.tmx")

local tiled_files = {}

--- Returns a map, a tileset or a template in the shape of Tiled's JSON, whichever format it has.
---@param path string
---@param texts table<string, string> It gets the file's text.
---@return table
function tiled_files.read(path, texts)
  texts[path] = files.read(path)
  if string.find(texts[path], "^%s*<") then
    return tmx.convert(path, files.read_xml(path))
  end
  local fields = files.read_json(path)
  source.expect(path, type(fields) == "table", "this is not a file from Tiled")
  return fields
end

--- Tiled writes the alpha first, and Moonrail last.
---@param color string
---@return string?
function tiled_files.color(color)
  local digits = string.gsub(color, "#", "")
  return digits ~= "" and "#" .. string.sub(digits, -6) .. string.sub(digits, 1, -7) or nil
end

---@param property table
---@return any
local function value_of(property)
  if property.type == "color" then
    return tiled_files.color(property.value)
  elseif property.type == "list" then
    local items = {}
    for index, item in ipairs(property.value) do
      items[index] = value_of(item)
    end
    return items
  end
  return property.value
end

--- The custom properties of a thing by their names, over those that it inherits.
---@param thing table
---@param inherited? table<string, any>
---@return table<string, any>
function tiled_files.properties(thing, inherited)
  local properties = table.clone(inherited or {})
  for name, property in pairs(thing.properties or {}) do
    if type(name) == "string" then
      -- Tiled before 1.2 wrote them by name.
      properties[name] = property
    else
      properties[property.name] = value_of(property)
    end
  end
  return properties
end

return tiled_files
