-- Gives Tiled's XML files (.tmx, .tsx and .tx) the shape of its JSON ones, so that one reader serves both.

local source = require("maps.source")

local tmx = {}

---@param names string
---@return table<string, boolean>
local function set_of(names)
  local set = {}
  for name in string.gmatch(names, "%S+") do
    set[name] = true
  end
  return set
end

local NUMBERS = set_of([[
  columns duration firstgid gid height id margin offsetx offsety opacity parallaxoriginx parallaxoriginy parallaxx
  parallaxy rotation spacing tilecount tileheight tileid tilewidth width x y
]])
local BOOLEANS = set_of("infinite repeatx repeaty visible")
local SHAPES = set_of("capsule ellipse point")
local LAYER_TYPES = { layer = "tilelayer", objectgroup = "objectgroup", imagelayer = "imagelayer", group = "group" }
--- By an element's name, the list in its parent that it goes into.
local LISTS = { tileset = "tilesets", tile = "tiles", object = "objects" }

---@param path string
---@param element XmlElement
---@param name string
---@param text string?
---@return number
local function number_in(path, element, name, text)
  local number = tonumber(text or "")
  if not number or number - number ~= 0 then
    error(string.format("%s:%d: %s: expected a number, got %q", path, element.line, name, text or ""), 0)
  end
  return number
end

---@param path string
---@param element XmlElement
---@return table
local function attributes_of(path, element)
  local fields = {}
  for name, text in pairs(element.attributes) do
    if NUMBERS[name] then
      fields[name] = number_in(path, element, name, text)
    elseif BOOLEANS[name] then
      fields[name] = text ~= "0" and text ~= "false"
    else
      fields[name] = text
    end
  end
  return fields
end

local read_properties

--- A property of a custom class has its members by name, and a list its items in order.
---@param path string
---@param property XmlElement
---@return any
local function value_of(path, property)
  local kind, text = property.attributes.type, property.attributes.value or property.text
  if kind == "class" then
    local members = {}
    for _, member in ipairs(property.children[1] and read_properties(path, property.children[1]) or {}) do
      members[member.name] = member.value
    end
    return members
  elseif kind == "list" then
    return read_properties(path, property)
  elseif kind == "int" or kind == "float" or kind == "object" then
    return number_in(path, property, property.attributes.name or "item", text)
  elseif kind == "bool" then
    return text == "true"
  end
  return text
end

---@param path string
---@param element XmlElement
---@return table[]
function read_properties(path, element)
  local properties = {}
  for index, child in ipairs(element.children) do
    properties[index] = { name = child.attributes.name, type = child.attributes.type, value = value_of(path, child) }
  end
  return properties
end

--- The cells of a `data` or a `chunk`: their numbers, or Base64.
---@param path string
---@param element XmlElement
---@param encoding string?
---@return integer[]|string
local function read_cells(path, element, encoding)
  if encoding == "base64" then
    return element.text
  end
  local is_known = not encoding or encoding == "csv"
  source.expect(path .. ":" .. element.line, is_known, "unknown encoding (expected csv or base64)")
  local numbers = {}
  for text in string.gmatch(element.text, "[^,%s]+") do
    numbers[#numbers + 1] = number_in(path, element, "a cell", text)
  end
  for _, tile in ipairs(element.children) do
    numbers[#numbers + 1] = number_in(path, tile, "gid", tile.attributes.gid or "0")
  end
  return numbers
end

---@param path string
---@param layer table
---@param data XmlElement
local function add_data(path, layer, data)
  local encoding = data.attributes.encoding
  layer.compression = data.attributes.compression
  if not data.children[1] or data.children[1].name ~= "chunk" then
    layer.data = read_cells(path, data, encoding)
    return
  end
  layer.chunks = {}
  for index, chunk in ipairs(data.children) do
    layer.chunks[index] = attributes_of(path, chunk)
    layer.chunks[index].data = read_cells(path, chunk, encoding)
  end
end

---@param path string
---@param element XmlElement
---@return {x: number, y: number}[]
local function read_points(path, element)
  local points = {}
  for x, y in string.gmatch(element.attributes.points or "", "([^,%s]*),(%S*)") do
    points[#points + 1] = { x = number_in(path, element, "points", x), y = number_in(path, element, "points", y) }
  end
  return points
end

---@param fields table
---@param list string
---@param item table
local function append(fields, list, item)
  fields[list] = fields[list] or {}
  table.insert(fields[list], item)
end

--- What only the editor uses, such as terrains, is left out.
---@param path string
---@param element XmlElement
---@return table
function tmx.convert(path, element)
  local fields = attributes_of(path, element)
  for _, child in ipairs(element.children) do
    local name = child.name
    if name == "properties" then
      fields.properties = read_properties(path, child)
    elseif name == "data" then
      add_data(path, fields, child)
    elseif name == "image" then
      source.expect(path .. ":" .. child.line, child.attributes.source, "an image must be a file, and not embedded")
      fields.image, fields.transparentcolor = child.attributes.source, child.attributes.trans
    elseif name == "animation" then
      for _, frame in ipairs(child.children) do
        append(fields, name, attributes_of(path, frame))
      end
    elseif name == "polygon" or name == "polyline" then
      fields[name] = read_points(path, child)
    elseif name == "text" then
      fields.text = { text = child.text }
    elseif SHAPES[name] then
      fields[name] = true
    elseif name == "tileoffset" or element.name == "tile" or element.name == "template" then
      fields[name] = tmx.convert(path, child)
    elseif LAYER_TYPES[name] then
      local layer = tmx.convert(path, child)
      layer.type = LAYER_TYPES[name]
      append(fields, "layers", layer)
    elseif LISTS[name] then
      append(fields, LISTS[name], tmx.convert(path, child))
    end
  end
  return fields
end

return tmx
