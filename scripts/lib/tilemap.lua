-- Maps from Tiled, as entities. A cell is one metre wide, and the map's top left corner is its entity's origin.

local tiled = require("tiled")

local tilemap = {}

--- Cells along each side of the part of a layer that is rebuilt when one of them changes.
local CHUNK = 16
local FLIP_X, FLIP_Y, FLIP_DIAGONAL, ID_BITS = 0x80000000, 0x40000000, 0x20000000, 0x0FFFFFFF
local FIRST_DEPTH, DEPTH_PER_LAYER = -1, 0.01

---@class TileMap
---@field entity Entity Destroy it to remove the map.
---@field width integer In cells.
---@field height integer
---@field properties table<string, any>
---@field objects MapObject[]
---@field source table What `tiled.read` gave.
---@field animated table<Entity, TileKind>

---@class MapObject
---@field name string
---@field class string
---@field layer string
---@field position vector Its middle, in the world.
---@field size vector
---@field rotation number
---@field points? vector[] Of a polygon or a line, in the world.
---@field tile? TileKind
---@field properties table<string, any>

---@type TileMap[]
local maps = {}

---@param source table
---@param number integer With Tiled's flags for flips.
---@return TileKind?
local function kind_of(source, number)
  local id = bit32.band(number, ID_BITS)
  if id ~= 0 and not source.kinds[id] then
    error(string.format("%s: no tileset has a tile %d", source.path, id), 0)
  end
  return source.kinds[id]
end

--- Where a tile lies in its layer. One that is larger than a cell stands on the cell's lower left corner.
---@return table
local function placement(source, kind, number, column, row)
  local tileset, pixel = kind.tileset, 1 / source.tilewidth
  local flip = vec(bit32.btest(number, FLIP_X) and -1 or 1, bit32.btest(number, FLIP_Y) and -1 or 1)
  local is_turned = bit32.btest(number, FLIP_DIAGONAL)
  local size = is_turned and vec(tileset.tileheight, tileset.tilewidth) or vec(tileset.tilewidth, tileset.tileheight)
  local shift = tileset.tileoffset and vec(tileset.tileoffset.x, -tileset.tileoffset.y) or vector.zero
  return {
    position = (vec((column - 1) * source.tilewidth, -row * source.tileheight) + size / 2 + shift) * pixel,
    rotation = is_turned and math.pi / 2 or 0,
    scale = (is_turned and vec(-flip.y, flip.x) or flip) * pixel,
  }
end

--- Adds a cell to the colliders. Whole cells side by side become one box.
local function add_colliders(colliders, source, layer, column, row, kind, place)
  local on_layer = layer.properties.collision_layer
  for _, points in ipairs(kind.outlines or {}) do
    local collider = table.clone(place)
    collider.shape, collider.points, collider.concave, collider.layer = "polygon", points, true, on_layer
    table.insert(colliders, collider)
  end
  if kind.outlines then
    return
  end
  local height = source.tileheight / source.tilewidth
  local middle, last = vec(column - 0.5, (0.5 - row) * height), colliders[#colliders]
  if last and last.size and last.position + vec((last.size.x + 1) / 2, 0) == middle then
    last.position, last.size = last.position + vec(0.5, 0), last.size + vec(1, 0)
  else
    table.insert(colliders, { position = middle, size = vec(1, height), layer = on_layer })
  end
end

--- Makes, or makes again, the chunk that has a cell.
---@param map TileMap
local function build_chunk(map, layer, cell_column, cell_row)
  local source = map.source
  local left, top = cell_column - (cell_column - 1) % CHUNK, cell_row - (cell_row - 1) % CHUNK
  local still, by_animation, colliders = {}, {}, {}
  for row = top, math.min(top + CHUNK - 1, map.height) do
    for column = left, math.min(left + CHUNK - 1, map.width) do
      local number = layer.data[(row - 1) * map.width + column]
      local kind = kind_of(source, number)
      if kind then
        local look, tileset = placement(source, kind, number, column, row), kind.tileset
        if layer.properties.solid then
          add_colliders(colliders, source, layer, column, row, kind, look)
        end
        look.size, look.image, look.grid = vec(tileset.tilewidth, tileset.tileheight), tileset.image, tileset.cells
        look.frame, look.pixelated, look.color = kind.animation and 1 or kind.frame, true, { 1, 1, 1, layer.opacity }
        by_animation[kind] = kind.animation and (by_animation[kind] or {})
        table.insert(by_animation[kind] or still, look)
      end
    end
  end

  local key = (top - 1) * map.width + left
  if layer.chunks[key] then
    layer.chunks[key]:destroy()
  end
  local chunk = world.spawn({
    parent = map.entity,
    position = layer.offset / source.tilewidth + vec(0, 0, layer.depth),
    visible = layer.visible,
    tags = "tiles",
    look = still[1] and still,
    collider = colliders[1] and colliders,
  })
  layer.chunks[key] = chunk
  for kind, looks in pairs(by_animation) do
    map.animated[world.spawn({ parent = chunk, look = looks })] = kind
  end
end

---@param map TileMap
---@return MapObject
local function read_object(map, layer, object)
  local source, angle = map.source, -math.rad(object.rotation)
  local function to_world(x, y)
    local turned = vec(x * math.cos(angle) + y * math.sin(angle), x * math.sin(angle) - y * math.cos(angle))
    return map.entity:to_world((layer.offset + vec(object.x, -object.y) + turned) / source.tilewidth)
  end
  local corners, points = object.polygon or object.polyline, {}
  for index, corner in ipairs(corners or {}) do
    points[index] = to_world(corner.x, corner.y)
  end
  local tile = object.gid and kind_of(source, object.gid)
  local class = object.class or object.type or ""
  return {
    name = object.name,
    class = class == "" and tile and tile.class or class,
    layer = layer.name,
    -- Tiled places a tile by its lower left corner, and anything else by its upper left one.
    position = to_world(object.width / 2, object.height / (tile and -2 or 2)),
    size = vec(object.width, object.height) / source.tilewidth,
    rotation = angle,
    points = corners and points,
    tile = tile,
    properties = tiled.properties(object),
  }
end

---@param map TileMap
---@param source table
local function build(map, source)
  for _, layer in ipairs(map.source and map.source.layers or {}) do
    for _, chunk in pairs(layer.chunks) do
      chunk:destroy()
    end
  end
  map.source, map.width, map.height = source, source.width, source.height
  map.properties, map.objects, map.animated = tiled.properties(source), {}, {}
  for index, layer in ipairs(source.layers) do
    layer.depth, layer.chunks = layer.properties.z or FIRST_DEPTH + index * DEPTH_PER_LAYER, {}
    for row = 1, layer.data and map.height or 0, CHUNK do
      for column = 1, map.width, CHUNK do
        build_chunk(map, layer, column, row)
      end
    end
    for _, object in ipairs(layer.objects or {}) do
      if object.template then
        error(string.format("%s: object %d: detach it from its template", source.path, object.id), 0)
      end
      table.insert(map.objects, read_object(map, layer, object))
    end
  end
end

--- Puts a map in the world. It is built again when its file or a tileset's is saved.
---@param path string In the game, or `package:path`.
---@param position? vector Of its top left corner; the origin by default.
---@return TileMap
function tilemap.spawn(path, position)
  local source = tiled.read(string.find(path, ":") and path or game.id() .. ":" .. path)
  local map = {}
  map.entity = world.spawn({ position = position })
  build(map, source)
  table.insert(maps, map)
  return map
end

---@param map TileMap
---@param name string
---@param cell vector
---@return table layer
---@return integer? index Nil for a cell outside the map.
local function locate(map, name, cell)
  if cell ~= vector.floor(cell) then
    error("expected a cell's column and row as whole numbers, got " .. tostring(cell), 3)
  end
  local names = {}
  for _, layer in ipairs(map.source.layers) do
    if layer.data and layer.name == name then
      local is_inside = cell.x >= 1 and cell.x <= map.width and cell.y >= 1 and cell.y <= map.height
      return layer, is_inside and (cell.y - 1) * map.width + cell.x or nil
    end
    names[#names + 1] = layer.data and layer.name
  end
  error(string.format("unknown tile layer %q (expected %s)", tostring(name), table.concat(names, ", ")), 3)
end

--- The tile in a cell, or nil if that is empty or outside the map.
---@param map TileMap
---@param layer string
---@param cell vector Its column and row, from 1 at the top left.
---@return TileKind?
function tilemap.get(map, layer, cell)
  local found, index = locate(map, layer, cell)
  return index and kind_of(map.source, found.data[index])
end

--- Changes a cell, with its picture and its collider.
---@param map TileMap
---@param layer string
---@param cell vector
---@param id integer? A tile's `id`, or nil to empty the cell.
function tilemap.set(map, layer, cell, id)
  local found, index = locate(map, layer, cell)
  if not index then
    error("the cell " .. tostring(cell) .. " is outside the map", 2)
  end
  kind_of(map.source, id or 0)
  found.data[index] = id or 0
  build_chunk(map, found, cell.x, cell.y)
end

--- The middle of a cell, in the world.
---@param map TileMap
---@param cell vector
---@return vector
function tilemap.to_world(map, cell)
  return map.entity:position() + vec(cell.x - 0.5, (0.5 - cell.y) * map.source.tileheight / map.source.tilewidth)
end

--- The cell at a point in the world.
---@param map TileMap
---@param point vector
---@return vector
function tilemap.to_cell(map, point)
  local offset = point - map.entity:position()
  return vec(math.floor(offset.x) + 1, math.floor(-offset.y * map.source.tilewidth / map.source.tileheight) + 1)
end

--- The cell of the image that an animated tile shows now.
---@param kind TileKind
---@return integer
local function frame_now(kind)
  local total = 0
  for _, frame in ipairs(kind.animation) do
    total = total + frame.duration
  end
  local left = game.tick() * 1000 / 60 % math.max(total, 1)
  for _, frame in ipairs(kind.animation) do
    left = left - frame.duration
    if left < 0 then
      return frame.tileid + 1
    end
  end
  return kind.frame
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
    for entity, kind in pairs(map.animated) do
      if entity:exists() then
        entity:set_frame(frame_now(kind))
      else
        map.animated[entity] = nil
      end
    end
  end
end)

events.on("reload", function()
  forget_destroyed_maps()
  for _, map in ipairs(maps) do
    for path, text in pairs(map.source.texts) do
      local exists, now = pcall(files.read, path)
      if not exists or now ~= text then
        build(map, tiled.read(map.source.path))
        break
      end
    end
  end
end)

return tilemap
