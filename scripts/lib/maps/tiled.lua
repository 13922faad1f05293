-- Reads a map from the Tiled editor. What it cannot honour is an error that says what to change there.

local source = require("maps.source")
local tiled_files = require("maps.tiled_files")
local tilesets = require("maps.tilesets")

local tiled = {}

local expect = source.expect

local SHAPES = { "polygon", "polyline", "ellipse", "capsule", "point", "text" }

--- One map as it is being read.
---@class TiledReading
---@field map MapSource
---@field kinds table<integer, TileKind>
---@field tilesets table[] As the map lists them.
---@field templates table<string, table> Their objects, by path.
---@field parallax_origin vector

---@param data integer[]|string
---@param compression string?
---@return integer[]
local function decode(data, compression)
  if type(data) ~= "string" then
    return data
  end
  local bytes, numbers = files.unpack(data, compression ~= "" and compression or nil), {}
  for index = 1, #bytes / 4 do
    local lowest, low, high, highest = string.byte(bytes, 4 * index - 3, 4 * index)
    numbers[index] = lowest + 0x100 * low + 0x10000 * high + 0x1000000 * highest
  end
  return numbers
end

---@param reading TiledReading
---@param layer MapLayer
---@param fields table
local function add_cells(reading, layer, fields)
  local map = reading.map
  layer.cell, layer.kinds, layer.chunks = map.cell, reading.kinds, {}
  local whole = { x = 0, y = 0, width = map.width, height = map.height, data = fields.data }
  for _, part in ipairs(map.infinite and (fields.chunks or {}) or { whole }) do
    local numbers = decode(part.data or {}, fields.compression)
    if #numbers ~= part.width * part.height then
      error(string.format("expected %d by %d cells, got %d", part.width, part.height, #numbers), 0)
    end
    for _, number in ipairs(numbers) do
      source.kind_of(reading.kinds, number)
    end
    source.fill(layer, numbers, vec(part.x + 1, part.y + 1), part.width)
  end
end

--- A template numbers its tile by a tileset of its own, for which the map has another first number.
---@param reading TiledReading
---@param path string
---@return table object With the map's number for its tile.
local function read_template(reading, path)
  local template = tiled_files.read(path, reading.map.texts)
  local object, tileset = template.object, template.tileset
  expect(path, object, "this is not a template from Tiled")
  if not object.gid then
    return object
  end
  local tileset_path = source.beside(path, tileset.source)
  for _, entry in ipairs(reading.tilesets) do
    if entry.source and source.beside(reading.map.path, entry.source) == tileset_path then
      object.gid = object.gid - tileset.firstgid + entry.firstgid
      return object
    end
  end
  error("add the tileset " .. tileset_path .. " to the map, since the template " .. path .. " uses it", 0)
end

--- An object's fields, over those of its template.
---@param reading TiledReading
---@param object table
---@return table fields
---@return table template
local function with_template(reading, object)
  if not object.template then
    return object, {}
  end
  local path = source.beside(reading.map.path, object.template)
  reading.templates[path] = reading.templates[path] or read_template(reading, path)
  local fields = table.clone(reading.templates[path])
  for name, value in pairs(object) do
    fields[name] = value
  end
  return fields, reading.templates[path]
end

--- From the point by which Tiled places an object to its middle, in shares of its size.
---@param tile TileKind?
---@return vector
local function way_to_middle(tile)
  local alignment = tile and tile.alignment or "unspecified"
  if alignment == "unspecified" then
    alignment = tile and "bottomleft" or "topleft"
  end
  local right = string.find(alignment, "left") and 0.5 or string.find(alignment, "right") and -0.5 or 0
  local up = string.find(alignment, "bottom") and 0.5 or string.find(alignment, "top") and -0.5 or 0
  return vec(right, up)
end

---@param reading TiledReading
---@param instance table
---@return SourceObject
local function read_object(reading, instance)
  local object, template = with_template(reading, instance)
  local tile = source.kind_of(reading.kinds, object.gid)
  local class = object.class or object.type or ""
  local fields = {
    id = object.id,
    name = object.name or "",
    class = class == "" and tile and tile.class or class,
    shape = tile and "tile" or "box",
    tile = tile,
    text = object.text and object.text.text,
    properties = tiled_files.properties(instance, tiled_files.properties(template, tile and tile.properties)),
  }
  for _, shape in ipairs(SHAPES) do
    fields.shape = object[shape] and shape or fields.shape
  end

  local origin, rotation = vec(object.x or 0, -(object.y or 0)), -math.rad(object.rotation or 0)
  local size = vec(object.width or 0, object.height or 0)
  local to_middle = way_to_middle(tile)
  if tile then
    size = size == vector.zero and tile.size or size
    to_middle = to_middle + vec(tile.shift.x / tile.size.x, tile.shift.y / tile.size.y)
  end
  local corners, points = object.polygon or object.polyline, {}
  for index, corner in ipairs(corners or {}) do
    points[index] = origin + source.turned(vec(corner.x, -corner.y), rotation)
  end
  return {
    fields = fields,
    middle = origin + source.turned(to_middle * size, rotation),
    size = size,
    rotation = rotation,
    points = corners and points,
    flags = object.gid,
    alpha = object.visible == false and 0 or object.opacity or 1,
    order = object.y or 0,
  }
end

---@param reading TiledReading
---@param layer MapLayer
---@param fields table
local function add_objects(reading, layer, fields)
  layer.objects = {}
  for index, object in ipairs(fields.objects or {}) do
    layer.objects[index] = source.blame("object " .. (object.id or index), read_object, reading, object)
    if fields.draworder == "index" then
      layer.objects[index].order = nil
    end
  end
end

--- A layer's colour: its group's, times its own tint and opacity.
---@param fields table
---@param of_group number[]
---@return number[]
local function color_of(fields, of_group)
  local tint, color = (tiled_files.color(fields.tintcolor or "") or "#ffffff") .. "ff", {}
  for channel = 1, 4 do
    color[channel] = of_group[channel] * tonumber(string.sub(tint, 2 * channel, 2 * channel + 1), 16) / 255
  end
  color[4] = color[4] * (fields.opacity or 1)
  return color
end

local add_layers

--- A group is not a layer of its own: all that it says passes to what is in it.
---@param reading TiledReading
---@param fields table
---@param group MapLayer
local function add_layer(reading, fields, group)
  local mode = fields.mode or "normal"
  if mode ~= "normal" and mode ~= "add" then
    error(string.format("the blend mode %q is not supported (expected normal or add)", mode), 0)
  end
  local factor = vec(fields.parallaxx or 1, fields.parallaxy or 1) * (group.parallax and group.parallax.factor or 1)
  local layer = {
    name = fields.name or "",
    offset = group.offset + vec(fields.offsetx or 0, -(fields.offsety or 0)),
    visible = group.visible and fields.visible ~= false,
    color = color_of(fields, group.color),
    additive = group.additive or mode == "add",
    parallax = factor ~= vec(1, 1) and { factor = factor, origin = reading.parallax_origin, scale = 1 } or nil,
    properties = tiled_files.properties(fields, group.properties),
  }
  if fields.type == "group" then
    add_layers(reading, fields.layers or {}, layer)
    return
  elseif fields.type == "tilelayer" then
    add_cells(reading, layer, fields)
  elseif fields.type == "objectgroup" then
    add_objects(reading, layer, fields)
  elseif fields.type ~= "imagelayer" then
    error(string.format("unknown type of layer %q", tostring(fields.type)), 0)
  elseif (fields.image or "") ~= "" then
    local image, size = tilesets.image_of(reading.map.path, fields)
    local look = { image = image, pixelated = true }
    layer.image = { look = look, size = size, repeat_x = fields.repeatx, repeat_y = fields.repeaty }
  end
  table.insert(reading.map.layers, layer)
end

---@param reading TiledReading
---@param layers table[]
---@param group MapLayer
function add_layers(reading, layers, group)
  for _, fields in ipairs(layers) do
    source.blame(string.format("layer %q", fields.name or ""), add_layer, reading, fields, group)
  end
end

--- An infinite map is as large as the chunks that have tiles.
---@param map MapSource
local function measure(map)
  local first, last
  for _, layer in ipairs(map.layers) do
    for _, chunk in pairs(layer.chunks or {}) do
      local corner = vec(chunk.left, chunk.top)
      first, last = vector.min(first or corner, corner), vector.max(last or corner, corner)
    end
  end
  map.first_cell = first or map.first_cell
  map.width = first and last.x - first.x + source.CHUNK or 0
  map.height = first and last.y - first.y + source.CHUNK or 0
end

---@param path string As `package:path`.
---@return MapSource
function tiled.read(path)
  local texts = {}
  local fields = tiled_files.read(path, texts)
  expect(path, fields.orientation, "this is not a map from Tiled or LDtk")
  local orientation = tostring(fields.orientation)
  expect(path, orientation == "orthogonal", "the map must be orthogonal, and this one is " .. orientation)
  for _, name in ipairs({ "width", "height", "tilewidth", "tileheight" }) do
    expect(path, type(fields[name]) == "number" and fields[name] >= 1, name .. ": expected a number from 1")
  end
  local map = {
    path = path,
    texts = texts,
    cell = vec(fields.tilewidth, fields.tileheight),
    first_cell = vec(1, 1),
    width = fields.width,
    height = fields.height,
    infinite = fields.infinite,
    draws_upward = string.find(fields.renderorder or "", "up") ~= nil,
    background = tiled_files.color(fields.backgroundcolor or ""),
    properties = tiled_files.properties(fields),
    layers = {},
  }
  local reading = {
    map = map,
    kinds = tilesets.read(path, fields.tilesets or {}, texts),
    tilesets = fields.tilesets or {},
    templates = {},
    parallax_origin = vec(fields.parallaxoriginx or 0, -(fields.parallaxoriginy or 0)),
  }
  local everything = { offset = vector.zero, visible = true, color = { 1, 1, 1, 1 }, properties = {} }
  source.blame(path, add_layers, reading, fields.layers or {}, everything)
  if map.infinite then
    measure(map)
  end
  return map
end

return tiled
