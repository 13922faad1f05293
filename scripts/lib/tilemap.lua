-- Maps from Tiled and LDtk, as entities. A cell is one metre wide, and the map's top left corner is its entity's origin.

local layers = require("maps.layers")
local ldtk = require("maps.ldtk")
local pictures = require("maps.pictures")
local source = require("maps.source")
local tiled = require("maps.tiled")

local tilemap = {}

local OPTIONS = { "level", "layers" }
local LAYER_OPTIONS = { "solid", "collision_layer", "z", "draw_objects", "visible" }

---@class TileMap
---@field entity Entity Destroy it to remove the map.
---@field first_cell vector Its top left one, which is `vec(1, 1)` unless the map is infinite.
---@field width integer In cells.
---@field height integer
---@field background? string The colour that the editor shows behind it.
---@field properties table<string, any>
---@field objects MapObject[]
---@field options MapOptions
---@field source MapSource
---@field animations table<TileKind, TileAnimation>

---@class MapOptions
---@field level? string Of an LDtk project; the first by default.
---@field layers? table<string, table> By a layer's name, what goes over its custom properties.

---@class MapObject
---@field id integer|string
---@field name string
---@field class string
---@field layer string
---@field shape "box"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile"
---@field position vector Its middle, in the world.
---@field size vector
---@field rotation number
---@field points? vector[] Of a polygon or a line, in the world.
---@field text? string
---@field tags? string[]
---@field tile? TileKind
---@field look? Look That of its tile.
---@field properties table<string, any>

---@type TileMap[]
local maps = {}

---@param path string
---@return string
local function with_package(path)
  return string.find(path, ":") and path or game.id() .. ":" .. path
end

---@param what string
---@param fields table<string, any>
---@param known string[]
local function check_names(what, fields, known)
  for name in pairs(fields) do
    if not table.find(known, name) then
      error(string.format("unknown %s %q (expected %s)", what, tostring(name), table.concat(known, ", ")), 0)
    end
  end
end

--- A tile's class or id, for each one that a layer can have.
---@param layer MapLayer
---@return (string|integer)[]
local function classes_and_ids(layer)
  local known = {}
  for id, kind in pairs(layer.kinds or {}) do
    if kind.class ~= "" and not table.find(known, kind.class) then
      table.insert(known, 1, kind.class)
    end
    known[#known + 1] = id
  end
  return known
end

---@param from MapSource
---@param by_layer table<string, table>
local function apply_layer_options(from, by_layer)
  local names = {}
  for index, layer in ipairs(from.layers) do
    names[index] = layer.name
    local options = by_layer[layer.name] or {}
    check_names("option for a layer", options, LAYER_OPTIONS)
    if type(options.solid) == "table" then
      check_names("class of tile", options.solid, classes_and_ids(layer))
    end
    for name, value in pairs(options) do
      layer.properties[name] = value
    end
    if options.visible ~= nil then
      layer.visible = options.visible
    end
  end
  check_names("layer", by_layer, names)
end

---@param path string As `package:path`.
---@param options MapOptions
---@return MapSource
local function read(path, options)
  local is_ldtk = string.find(string.lower(path), "%.ldtk$")
    or string.find(files.read(path), '"LDtk Project JSON"', 1, true)
  source.expect(path, is_ldtk or not options.level, "only a project from LDtk has levels")
  local from = is_ldtk and ldtk.read(path, options.level) or tiled.read(path)
  source.blame(path, apply_layer_options, from, options.layers or {})
  return from
end

---@param map TileMap
---@param from MapSource
local function build(map, from)
  for _, layer in ipairs(map.source and map.source.layers or {}) do
    layer.entity:destroy()
  end
  map.source, map.objects, map.animations = from, {}, {}
  map.first_cell, map.width, map.height = from.first_cell, from.width, from.height
  map.properties, map.background = from.properties, from.background
  for index, layer in ipairs(from.layers) do
    source.blame(string.format("%s: layer %q", from.path, layer.name), layers.build, map, layer, index)
  end
end

--- Puts a map in the world. It is built again when one of its files is saved.
---@param path string In the game, or `package:path`.
---@param position? vector Of its top left corner; the origin by default.
---@param options? MapOptions
---@return TileMap
function tilemap.spawn(path, position, options)
  local map = { options = options or {} }
  check_names("option", map.options, OPTIONS)
  local from = read(with_package(path), map.options)
  map.entity = world.spawn({ position = position })
  build(map, from)
  table.insert(maps, map)
  return map
end

--- The levels of a project from LDtk, with their names, places and sizes.
---@param path string
---@return MapLevel[]
function tilemap.levels(path)
  return ldtk.levels(with_package(path))
end

---@param map TileMap
---@param name string
---@return MapLayer
local function tile_layer(map, name)
  for _, layer in ipairs(map.source.layers) do
    if layer.chunks and layer.name == name then
      return layer
    end
  end
  local names = {}
  for _, layer in ipairs(map.source.layers) do
    names[#names + 1] = layer.chunks and layer.name
  end
  error(string.format("unknown tile layer %q (expected %s)", tostring(name), table.concat(names, ", ")), 3)
end

---@param cell vector
local function check_cell(cell)
  if cell ~= vector.floor(cell) then
    error("expected a cell's column and row as whole numbers, got " .. tostring(cell), 3)
  end
end

--- The tile in a cell, or nil if that is empty or outside the map.
---@param map TileMap
---@param layer string
---@param cell vector Its column and row, from 1 at the top left.
---@return TileKind?
function tilemap.get(map, layer, cell)
  check_cell(cell)
  local found = tile_layer(map, layer)
  local chunk, index = source.locate(found, cell.x, cell.y)
  return chunk and source.kind_of(found.kinds, chunk.cells[index])
end

--- Changes a cell, with its picture and its collider.
---@param map TileMap
---@param layer string
---@param cell vector
---@param id integer? A tile's `id`, or nil to empty the cell.
function tilemap.set(map, layer, cell, id)
  check_cell(cell)
  local found, from = tile_layer(map, layer), map.source
  local corner = (cell - vec(1, 1)) * found.cell
  local is_inside = corner.x >= 0 and corner.x < from.width * from.cell.x
  is_inside = is_inside and corner.y >= 0 and corner.y < from.height * from.cell.y
  if not is_inside and not from.infinite then
    error("the cell " .. tostring(cell) .. " is outside the map", 2)
  end
  local kind = source.blame(from.path, source.kind_of, found.kinds, id)
  local chunk, index = source.locate(found, cell.x, cell.y, true)
  chunk.cells[index], chunk.art[index] = kind and id, nil
  layers.build_chunk(map, found, chunk)
end

--- The corner and the size of the first cell in the world, by a layer's own grid and offset or else by the map's.
---@param map TileMap
---@param layer MapLayer?
---@return vector corner
---@return vector size With y down.
local function grid_of(map, layer)
  local metre = map.source.cell.x
  local corner = map.entity:position() + (layer and layer.offset or vector.zero) / metre
  return corner, (layer or map.source).cell * vec(1, -1) / metre
end

--- The middle of a cell, in the world.
---@param map TileMap
---@param cell vector
---@param layer? string For one that has an offset or a grid of its own.
---@return vector
function tilemap.to_world(map, cell, layer)
  local corner, size = grid_of(map, layer and tile_layer(map, layer))
  return corner + (cell - vec(0.5, 0.5)) * size
end

--- The cell at a point in the world.
---@param map TileMap
---@param point vector
---@param layer? string For one that has an offset or a grid of its own.
---@return vector
function tilemap.to_cell(map, point, layer)
  local corner, size = grid_of(map, layer and tile_layer(map, layer))
  return vec(math.floor((point.x - corner.x) / size.x) + 1, math.floor((point.y - corner.y) / size.y) + 1)
end

local function forget_destroyed_maps()
  for index = #maps, 1, -1 do
    if not maps[index].entity:exists() then
      table.remove(maps, index)
    end
  end
end

events.on("tick", function()
  forget_destroyed_maps()
  for _, map in ipairs(maps) do
    pictures.animate(map.animations)
  end
end)

-- By now the game has placed its camera.
events.on("draw", function()
  forget_destroyed_maps()
  for _, map in ipairs(maps) do
    for _, layer in ipairs(map.source.layers) do
      if layer.parallax then
        layer.entity:set_position(layers.position(map, layer))
      end
    end
  end
end)

---@param map TileMap
---@return boolean
local function has_changed(map)
  for path, text in pairs(map.source.texts) do
    local exists, now = pcall(files.read, path)
    if not exists or now ~= text then
      return true
    end
  end
  return false
end

events.on("reload", function()
  forget_destroyed_maps()
  for _, map in ipairs(table.clone(maps)) do
    if map.entity:exists() and has_changed(map) then
      build(map, read(map.source.path, map.options))
      events.emit("lib.map_rebuilt", map)
    end
  end
end)

return tilemap
