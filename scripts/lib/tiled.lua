-- Reads the JSON that the Tiled editor saves. What it cannot honour is an error that says what to change there.

local tiled = {}

---@class TileKind
---@field id integer Its number in the map, which `tilemap.set` takes.
---@field class string
---@field properties table<string, any>
---@field tileset table
---@field frame integer Its cell in the tileset's image, from 1.
---@field animation? {tileid: integer, duration: number}[]
---@field outlines? vector[][] Its collision shapes, in pixels from its middle, with y up.

---@param path string
---@param is_fine any
---@param cause string
local function expect(path, is_fine, cause)
  if not is_fine then
    error(path .. ": " .. cause, 0)
  end
end

--- The path that a file means by `relative`.
---@param path string As `package:path`.
---@param relative string
---@return string
local function beside(path, relative)
  local package, folder = string.match(path, "^([^:]*):(.-)[^/]*$")
  local parts = {}
  for part in string.gmatch(folder .. relative, "[^/]+") do
    if part == ".." then
      expect(path, table.remove(parts), relative .. " lies outside the package")
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return package .. ":" .. table.concat(parts, "/")
end

---@param thing table
---@return table<string, any>
function tiled.properties(thing)
  local properties = {}
  for _, property in ipairs(thing.properties or {}) do
    properties[property.name] = property.value
  end
  return properties
end

---@param path string
---@param tileset table
---@param shape table
---@return vector[]
local function outline(path, tileset, shape)
  local is_box = shape.width > 0 and shape.height > 0 and not shape.ellipse and not shape.capsule
  expect(path, (shape.polygon or is_box) and shape.rotation == 0, "collision shapes must be unturned boxes or polygons")
  local right, bottom = shape.width, shape.height
  local box = { { x = 0, y = 0 }, { x = right, y = 0 }, { x = right, y = bottom }, { x = 0, y = bottom } }
  local points = {}
  for index, corner in ipairs(shape.polygon or box) do
    points[index] = vec(shape.x + corner.x - tileset.tilewidth / 2, tileset.tileheight / 2 - shape.y - corner.y)
  end
  return points
end

---@param map table
---@param entry table One of the map's tilesets.
local function add_tileset(map, entry)
  local path, tileset = map.path, entry
  if entry.source then
    expect(path, not string.find(entry.source, "%.tsx$"), "save " .. entry.source .. " as JSON (.tsj), or embed it")
    path = beside(path, entry.source)
    map.texts[path] = files.read(path)
    tileset = files.read_json(path)
  end
  expect(path, tileset.image, "a tileset must be one image, not a collection")
  local grid = vec(tileset.imagewidth / tileset.tilewidth, tileset.imageheight / tileset.tileheight)
  local is_tight = tileset.margin == 0 and tileset.spacing == 0 and grid == vector.floor(grid)
  expect(path, is_tight, "tiles must fill their image, with no margin or spacing")
  expect(path, not tileset.transparentcolor, "use an image with transparency, not a transparent colour")
  tileset.image, tileset.cells = beside(path, tileset.image), grid
  for frame = 1, tileset.tilecount do
    local id = entry.firstgid + frame - 1
    map.kinds[id] = { id = id, class = "", properties = {}, tileset = tileset, frame = frame }
  end
  for _, tile in ipairs(tileset.tiles or {}) do
    local kind = map.kinds[entry.firstgid + tile.id] or {}
    kind.class, kind.properties, kind.animation = tile.class or tile.type or "", tiled.properties(tile), tile.animation
    for _, shape in ipairs(tile.objectgroup and tile.objectgroup.objects or {}) do
      kind.outlines = kind.outlines or {}
      table.insert(kind.outlines, outline(path, tileset, shape))
    end
  end
end

--- Flattens groups, whose offset, opacity and visibility pass to what is in them.
---@param map table
---@param layers table[]
---@param group table
local function add_layers(map, layers, group)
  for _, layer in ipairs(layers) do
    local place = string.format("%s: layer %q", map.path, layer.name)
    expect(place, layer.type ~= "imagelayer", "image layers are not supported")
    expect(place, type(layer.data) ~= "string", "set Tile Layer Format to CSV in the map's properties")
    expect(place, not (layer.parallaxx or layer.parallaxy or layer.tintcolor), "parallax and tint are not supported")
    layer.offset = group.offset + vec(layer.offsetx or 0, -(layer.offsety or 0))
    layer.opacity = group.opacity * layer.opacity
    layer.visible = group.visible and layer.visible
    layer.properties = tiled.properties(layer)
    if layer.type == "group" then
      add_layers(map, layer.layers, layer)
    else
      table.insert(map.layers, layer)
    end
  end
end

--- Returns Tiled's own fields, with flat `layers`, the `kinds` of tile by number, and the `texts` that it read by path.
---@param path string As `package:path`.
---@return table
function tiled.read(path)
  expect(path, not string.find(path, "%.tmx$"), "save the map as JSON (.tmj)")
  local map = files.read_json(path)
  expect(path, type(map) == "table" and map.layers and map.tilesets, "this is not a map from Tiled")
  expect(path, map.orientation == "orthogonal" and not map.infinite, "the map must be orthogonal, and not infinite")
  local layers = map.layers
  map.path, map.texts, map.kinds, map.layers = path, { [path] = files.read(path) }, {}, {}
  for _, entry in ipairs(map.tilesets) do
    add_tileset(map, entry)
  end
  add_layers(map, layers, { offset = vector.zero, opacity = 1, visible = true })
  return map
end

return tiled
