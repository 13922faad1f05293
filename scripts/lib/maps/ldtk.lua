-- Reads one level of a project from the LDtk editor.

local source = require("maps.source")

local ldtk = {}

local expect = source.expect

--- Projects by their texts, so that spawning all the levels of a large one parses it once.
local parsed = setmetatable({}, { __mode = "v" })

--- One level as it is being read.
---@class LdtkReading
---@field map MapSource
---@field project table
---@field tilesets table<integer, table<integer, TileKind>> The kinds of those in use, by uid.

---@param path string
---@param texts table<string, string> It gets the file's text.
---@return table
local function read_file(path, texts)
  local text = files.read(path)
  local fields = parsed[text] or files.read_json(path)
  expect(path, type(fields) == "table", "this is not a file from LDtk")
  texts[path], parsed[text] = text, fields
  return fields
end

---@param definitions table[]
---@param uid integer
---@return table
local function definition(definitions, uid)
  for _, found in ipairs(definitions) do
    if found.uid == uid then
      return found
    end
  end
  error("the project defines nothing with the uid " .. tostring(uid), 0)
end

--- A point becomes a cell, and a reference the `id` of its object.
---@param value any
---@return any
local function plain_value(value)
  if type(value) ~= "table" then
    return value
  elseif value.cx then
    return vec(value.cx + 1, value.cy + 1)
  elseif value.entityIid then
    return value.entityIid
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = plain_value(item)
  end
  return copy
end

---@param thing table
---@return table<string, any>
local function properties_of(thing)
  local properties = {}
  for _, field in ipairs(thing.fieldInstances or {}) do
    properties[field.__identifier] = plain_value(field.__value)
  end
  return properties
end

---@param id integer
---@param look Look
---@param size vector
---@return TileKind
local function new_kind(id, look, size)
  return { id = id, class = "", properties = {}, look = look, size = size, shift = vector.zero }
end

---@param reading LdtkReading
---@param relative string?
---@return string
local function image_path(reading, relative)
  assert(relative, "its tileset has no image of its own, and LDtk's built-in icons are not supported")
  assert(not string.find(relative, "%.ase"), relative .. ": export the image as PNG, and choose that in the editor")
  local image = source.beside(reading.map.path, relative)
  draw.image_size(image)
  return image
end

--- A tile's `id` is LDtk's and 1. Its class is the first of its tags, and each tag is also a property.
---@param reading LdtkReading
---@param uid integer
---@return table<integer, TileKind>
local function kinds_of_tileset(reading, uid)
  if reading.tilesets[uid] then
    return reading.tilesets[uid]
  end
  local tileset = definition(reading.project.defs.tilesets, uid)
  local image, side, kinds = image_path(reading, tileset.relPath), tileset.tileGridSize, {}
  for tile = 0, tileset.__cWid * tileset.__cHei - 1 do
    local x = tileset.padding + tile % tileset.__cWid * (side + tileset.spacing)
    local y = tileset.padding + math.floor(tile / tileset.__cWid) * (side + tileset.spacing)
    -- The image's edge may cut through the last tiles.
    local size = vec(math.clamp(tileset.pxWid - x, 1, side), math.clamp(tileset.pxHei - y, 1, side))
    kinds[tile + 1] = new_kind(tile + 1, { image = image, source = { x, y, size.x, size.y }, pixelated = true }, size)
  end
  for _, tag in ipairs(tileset.enumTags or {}) do
    for _, tile in ipairs(tag.tileIds) do
      local kind = kinds[tile + 1] or { class = "", properties = {} }
      kind.class = kind.class == "" and tag.enumValueId or kind.class
      kind.properties[tag.enumValueId] = true
    end
  end
  for _, custom in ipairs(tileset.customData or {}) do
    if kinds[custom.tileId + 1] then
      kinds[custom.tileId + 1].properties.data = custom.data
    end
  end
  reading.tilesets[uid] = kinds
  return kinds
end

--- Tiles may lie on top of each other and off the grid, so they are a cell's art. The top one is also its number,
--- unless the layer has values.
---@param reading LdtkReading
---@param layer MapLayer
---@param instance table
---@param layer_type table
local function add_tiles(reading, layer, instance, layer_type)
  local tiles = instance.__type == "Tiles" and instance.gridTiles or instance.autoLayerTiles
  if not instance.__tilesetDefUid or not tiles[1] and instance.__type == "IntGrid" then
    return
  end
  local kinds, side = kinds_of_tileset(reading, instance.__tilesetDefUid), instance.__gridSize
  local pivot = vec(layer_type.tilePivotX or 0, layer_type.tilePivotY or 0)
  local has_values = instance.__type == "IntGrid"
  layer.kinds = has_values and layer.kinds or kinds
  local may_overlap = kinds[1].size.x > side
  for _, tile in ipairs(tiles) do
    may_overlap = may_overlap or tile.px[1] % side ~= 0 or tile.px[2] % side ~= 0
  end
  for place, tile in ipairs(tiles) do
    local kind, corner = assert(source.kind_of(kinds, tile.t + 1)), vec(tile.px[1], tile.px[2])
    local column, row = math.round(corner.x / side) + 1, math.round(corner.y / side) + 1
    if instance.__type == "Tiles" then
      corner = corner + pivot * (vec(side, side) - kind.size)
    end
    local flags = (tile.f % 2 == 1 and source.FLIP_X or 0) + (tile.f >= 2 and source.FLIP_Y or 0)
    local chunk, index = source.locate(layer, column, row, true)
    -- From the cell's lower left corner to the tile's.
    local shift = vec(corner.x - (column - 1) * side, row * side - corner.y - kind.size.y)
    chunk.art[index] = chunk.art[index] or {}
    local depth = may_overlap and place / #tiles or nil
    table.insert(chunk.art[index], { kind = kind, number = flags, shift = shift, alpha = tile.a or 1, depth = depth })
    if not has_values then
      chunk.cells[index] = kind.id + flags
    end
  end
end

--- The values of an IntGrid are its tiles. Without rules to draw them, they show as their colours.
---@param layer MapLayer
---@param instance table
---@param layer_type table
local function add_values(layer, instance, layer_type)
  for _, value in ipairs(layer_type.intGridValues) do
    local kind = new_kind(value.value, { color = value.color }, layer.cell)
    kind.class, kind.look = value.identifier or "", not instance.__tilesetDefUid and kind.look or nil
    layer.kinds[value.value] = kind
  end
  for _, value in ipairs(instance.intGridCsv) do
    source.kind_of(layer.kinds, value)
  end
  source.fill(layer, instance.intGridCsv, vec(1, 1), instance.__cWid)
end

--- The picture of an entity, unless it is one that only the editor can show.
---@param reading LdtkReading
---@param area table?
---@return TileKind?
local function tile_of_entity(reading, area)
  if not area then
    return nil
  end
  local tileset = definition(reading.project.defs.tilesets, area.tilesetUid)
  if not tileset.relPath or string.find(tileset.relPath, "%.ase") then
    return nil
  end
  local image = image_path(reading, tileset.relPath)
  return new_kind(
    0,
    { image = image, source = { area.x, area.y, area.w, area.h }, pixelated = true },
    vec(area.w, area.h)
  )
end

---@param reading LdtkReading
---@param entity table
---@return SourceObject
local function read_entity(reading, entity)
  local size, tile = vec(entity.width, entity.height), tile_of_entity(reading, entity.__tile)
  local to_middle = vec(0.5 - entity.__pivot[1], entity.__pivot[2] - 0.5) * size
  local fields = {
    id = entity.iid,
    name = entity.__identifier,
    class = entity.__identifier,
    shape = tile and "tile" or "box",
    tile = tile,
    tags = table.clone(entity.__tags or {}),
    properties = properties_of(entity),
  }
  return { fields = fields, middle = vec(entity.px[1], -entity.px[2]) + to_middle, size = size, rotation = 0 }
end

---@param map MapSource
---@param layer_type table
---@return table?
local function parallax_of(map, layer_type)
  local factor = vec(1 - (layer_type.parallaxFactorX or 0), 1 - (layer_type.parallaxFactorY or 0))
  if factor == vec(1, 1) then
    return nil
  elseif layer_type.parallaxScaling then
    return { factor = factor, origin = vector.zero, scale = math.max(factor.x, 0.01) }
  end
  return { factor = factor, origin = vec(map.width, -map.height) * map.cell / 2, scale = 1 }
end

---@param reading LdtkReading
---@param instance table
---@return MapLayer
local function read_layer(reading, instance)
  local layer_type = definition(reading.project.defs.layers, instance.layerDefUid)
  local layer = {
    name = instance.__identifier,
    offset = vec(instance.__pxTotalOffsetX, -instance.__pxTotalOffsetY),
    visible = instance.visible ~= false,
    color = { 1, 1, 1, instance.__opacity },
    parallax = parallax_of(reading.map, layer_type),
    properties = {},
  }
  if instance.__type == "Entities" then
    layer.objects = {}
    for index, entity in ipairs(instance.entityInstances) do
      layer.objects[index] = read_entity(reading, entity)
    end
    return layer
  end
  layer.cell, layer.kinds, layer.chunks = vec(instance.__gridSize, instance.__gridSize), {}, {}
  if instance.__type == "IntGrid" then
    add_values(layer, instance, layer_type)
  end
  add_tiles(reading, layer, instance, layer_type)
  return layer
end

---@param reading LdtkReading
---@param level table
---@return MapLayer
local function read_background(reading, level)
  local placing, image = level.__bgPos, image_path(reading, level.bgRelPath)
  local crop, whole = placing.cropRect, vec(draw.image_size(image))
  local look = { image = image, pixelated = true }
  local size = vec(crop[3] * placing.scale[1], crop[4] * placing.scale[2])
  if level.bgPos == "Repeat" then
    size = vec(level.pxWid, level.pxHei)
    look.tiles = vec(size.x / whole.x, size.y / whole.y)
  else
    look.source = { math.floor(crop[1]), math.floor(crop[2]), math.floor(crop[3]), math.floor(crop[4]) }
  end
  return {
    name = "background",
    offset = level.bgPos == "Repeat" and vector.zero or vec(placing.topLeftPx[1], -placing.topLeftPx[2]),
    visible = true,
    color = { 1, 1, 1, 1 },
    properties = {},
    image = { look = look, size = size },
  }
end

--- The levels of all the worlds, as scripts see them and as the file has them.
---@param project table
---@return MapLevel[]
---@return table[]
local function list_levels(project)
  local listed, levels = {}, {}
  for _, world in ipairs(project.worlds and project.worlds[1] and project.worlds or { project }) do
    -- A linear layout stores no places.
    local along = ({ LinearHorizontal = vec(1, 0), LinearVertical = vec(0, -1) })[world.worldLayout or ""]
    local next_corner = vector.zero
    for _, level in ipairs(world.levels) do
      local size = vec(level.pxWid, level.pxHei)
      local corner = along and next_corner or vec(level.worldX, -level.worldY)
      next_corner = corner + size * (along or 0)
      table.insert(levels, level)
      table.insert(listed, {
        name = world.identifier and world.identifier .. "/" .. level.identifier or level.identifier,
        position = corner / project.defaultGridSize,
        size = size / project.defaultGridSize,
      })
    end
  end
  return listed, levels
end

---@param listed MapLevel[]
---@param name string?
---@return integer
local function find_level(listed, name)
  local names = {}
  for index, level in ipairs(listed) do
    if not name or level.name == name then
      return index
    end
    names[index] = level.name
  end
  error(string.format("unknown level %q (expected %s)", tostring(name), table.concat(names, ", ")), 0)
end

---@param path string
---@param texts table<string, string>
---@return table
local function read_project(path, texts)
  local project = read_file(path, texts)
  expect(path, project.defs and project.levels and project.defaultGridSize, "this is not a project from LDtk")
  expect(path, not string.find(project.jsonVersion or "0.", "^0%."), "save the project with LDtk 1.0 or newer")
  return project
end

---@param path string As `package:path`.
---@return MapLevel[]
function ldtk.levels(path)
  return (source.blame(path, list_levels, read_project(path, {})))
end

---@param path string As `package:path`.
---@param level_name string? The first level by default.
---@return MapSource
function ldtk.read(path, level_name)
  local texts = {}
  local project = read_project(path, texts)
  local listed, levels = source.blame(path, list_levels, project)
  local level = levels[source.blame(path, find_level, listed, level_name)]
  if level.externalRelPath then
    level = source.blame(path, read_file, source.beside(path, level.externalRelPath), texts)
  end
  local side = project.defaultGridSize
  local map = {
    path = path,
    texts = texts,
    cell = vec(side, side),
    first_cell = vec(1, 1),
    width = math.ceil(level.pxWid / side),
    height = math.ceil(level.pxHei / side),
    background = level.__bgColor,
    properties = properties_of(level),
    layers = {},
  }
  local reading, place = { map = map, project = project, tilesets = {} }, path .. ": level " .. level.identifier
  expect(place, level.layerInstances, "it has no layers")
  if level.bgRelPath and level.__bgPos then
    map.layers[1] = source.blame(place .. ": its background", read_background, reading, level)
  end
  for index = #level.layerInstances, 1, -1 do
    local instance = level.layerInstances[index]
    local layer =
      source.blame(string.format("%s: layer %q", place, instance.__identifier), read_layer, reading, instance)
    table.insert(map.layers, layer)
  end
  return map
end

return ldtk
