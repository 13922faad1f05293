-- Reads Tiled's tilesets into kinds of tile.

local source = require("maps.source")
local tiled_files = require("maps.tiled_files")

local tilesets = {}

local expect = source.expect

local CORNERS_OF_AN_ELLIPSE = 16

--- The corners of a collision shape from its own origin, or nil if it has no area.
---@param shape table
---@return vector[]?
local function corners_of(shape)
  local corners, size = {}, vec(shape.width or 0, -(shape.height or 0))
  if shape.polygon then
    for index, corner in ipairs(shape.polygon) do
      corners[index] = vec(corner.x, -corner.y)
    end
  elseif size.x == 0 or size.y == 0 then
    return nil
  elseif shape.ellipse or shape.capsule then
    local half = vector.abs(size) / 2
    local radii = shape.capsule and vector.one * math.min(half.x, half.y) or half
    for index = 1, CORNERS_OF_AN_ELLIPSE do
      local direction = source.turned(vec(1, 0), (index - 0.5) * 2 * math.pi / CORNERS_OF_AN_ELLIPSE)
      corners[index] = size / 2 + direction * radii + vector.sign(direction) * (half - radii)
    end
  else
    corners = { vector.zero, vec(size.x, 0), size, vec(0, size.y) }
  end
  return corners
end

---@param kind TileKind
---@param shapes table[]
---@param place string
local function add_outlines(kind, shapes, place)
  local top_left = vec(-kind.size.x, kind.size.y) / 2
  for _, shape in ipairs(shapes) do
    local corners = corners_of(shape)
    if shape.polyline then
      kind.fault = place .. ": a collision shape must be closed, and not a polyline"
    elseif corners then
      for index, corner in ipairs(corners) do
        local turned = source.turned(corner, -math.rad(shape.rotation or 0))
        corners[index] = top_left + vec(shape.x or 0, -(shape.y or 0)) + turned
      end
      kind.outlines = kind.outlines or {}
      table.insert(kind.outlines, corners)
    end
  end
end

--- The path of a thing's image, and its size.
---@param path string
---@param thing table
---@return string
---@return vector
function tilesets.image_of(path, thing)
  expect(path, not thing.transparentcolor, "a transparent colour is not supported: give the image transparency")
  local image = source.beside(path, thing.image)
  return image, vec(source.blame(path, draw.image_size, image))
end

--- The pictures of a tileset that is one image, by the tiles' ids within it.
---@param path string
---@param tileset table
---@return table<integer, TileKind> kinds With only their looks and sizes.
local function cut_sheet(path, tileset)
  local image, image_size = tilesets.image_of(path, tileset)
  local size, margin, spacing = vec(tileset.tilewidth, tileset.tileheight), tileset.margin or 0, tileset.spacing or 0
  expect(path, size.x >= 1 and size.y >= 1, "a tile must have a width and a height")
  local function fitting(axis)
    return math.floor((image_size[axis] - margin + spacing) / (size[axis] + spacing))
  end
  local columns, rows = tileset.columns or fitting("x"), fitting("y")
  expect(path, columns <= fitting("x") and rows > 0, image .. " is smaller than the tileset says: save that again")
  local area = { margin, margin, columns * (size.x + spacing) - spacing, rows * (size.y + spacing) - spacing }
  local pictures, grid = {}, vec(columns, rows)
  for frame = 1, columns * rows do
    local look = { image = image, source = area, grid = grid, spacing = spacing, frame = frame, pixelated = true }
    pictures[frame - 1] = { look = look, size = size }
  end
  return pictures
end

--- The same for a collection of images.
---@param path string
---@param tileset table
---@return table<integer, TileKind> kinds With only their looks and sizes.
local function gather_images(path, tileset)
  local pictures = {}
  for _, tile in ipairs(tileset.tiles or {}) do
    expect(path, tile.image, string.format("tile %d has no image", tile.id))
    local image, size = tilesets.image_of(path, tile)
    local area = { tile.x or 0, tile.y or 0, tile.width or size.x, tile.height or size.y }
    pictures[tile.id] = { look = { image = image, source = area, pixelated = true }, size = vec(area[3], area[4]) }
  end
  return pictures
end

--- Returns the kinds of a tileset by their ids within it.
---@param path string Of the file that has the tileset.
---@param tileset table
---@return table<integer, TileKind>
local function kinds_in(path, tileset)
  expect(path, tileset.tilewidth and tileset.tileheight, "this is not a tileset from Tiled")
  local is_old = tileset.tileproperties or tileset.tiles and not tileset.tiles[1] and next(tileset.tiles)
  expect(path, not is_old, "this is the JSON of Tiled before 1.2: save it again with a newer one")
  expect(path, tileset.tilerendersize ~= "grid", "set the tileset's Tile Render Size to Tile Size")
  expect(path, tileset.fillmode ~= "preserve-aspect-fit", "set the tileset's Fill Mode to Stretch")
  local offset = tileset.tileoffset or {}
  local kinds = tileset.image and cut_sheet(path, tileset) or gather_images(path, tileset)
  for _, kind in pairs(kinds) do
    kind.class, kind.properties, kind.alignment = "", {}, tileset.objectalignment
    kind.shift = vec(offset.x or 0, -(offset.y or 0))
  end
  for _, tile in ipairs(tileset.tiles or {}) do
    -- Tiled keeps what it knew of a tile that a smaller image has lost.
    local kind, place = kinds[tile.id], string.format("%s: tile %d", path, tile.id)
    if kind then
      kind.class, kind.properties = tile.class or tile.type or "", tiled_files.properties(tile)
      add_outlines(kind, tile.objectgroup and tile.objectgroup.objects or {}, place)
      for index, frame in ipairs(tile.animation or {}) do
        expect(place, kinds[frame.tileid], "its animation shows a tile that the tileset does not have")
        kind.animation = kind.animation or {}
        kind.animation[index] = { kind = kinds[frame.tileid], duration = frame.duration }
      end
    end
  end
  return kinds
end

--- Returns the kinds of a map's tilesets, by their numbers in the map.
---@param path string Of the map.
---@param entries table[]
---@param texts table<string, string>
---@return table<integer, TileKind>
function tilesets.read(path, entries, texts)
  local all = {}
  for _, entry in ipairs(entries) do
    expect(path, type(entry.firstgid) == "number", "a tileset has no firstgid")
    local own_path = entry.source and source.beside(path, entry.source) or path
    local tileset = entry.source and source.blame(path, tiled_files.read, own_path, texts) or entry
    for id, kind in pairs(kinds_in(own_path, tileset)) do
      kind.id = entry.firstgid + id
      all[kind.id] = kind
    end
  end
  return all
end

return tilesets
