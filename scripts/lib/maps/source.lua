-- A map as any editor's file is read into. Lengths are in pixels, with y up.

local source = {}

--- Cells along each side of the part of a layer that is built at once.
source.CHUNK = 16
--- A cell's number is a tile's id with these flags, as in Tiled.
source.FLIP_X, source.FLIP_Y, source.FLIP_DIAGONAL, source.ID_BITS = 0x80000000, 0x40000000, 0x20000000, 0x0FFFFFFF

local CHUNK = source.CHUNK

---@class MapSource
---@field path string As `package:path`.
---@field texts table<string, string> Of the files that it was read from, by path.
---@field cell vector The size of a cell, whose width is a metre.
---@field first_cell vector
---@field width integer
---@field height integer
---@field infinite? boolean
---@field draws_upward? boolean Whether higher rows are in front.
---@field background? string
---@field properties table<string, any>
---@field layers MapLayer[] From the back to the front.

---@class MapLevel
---@field name string
---@field position vector Of its top left corner in its world, in metres.
---@field size vector

---@class MapLayer
---@field name string
---@field offset vector
---@field visible boolean
---@field color number[]
---@field additive? boolean
---@field parallax? {factor: vector, origin: vector, scale: number}
---@field properties table<string, any>
---@field cell? vector The size of a cell, in a layer of tiles.
---@field kinds? table<integer, TileKind>
---@field chunks? table<integer, MapChunk>
---@field objects? SourceObject[]
---@field image? {look: Look, size: vector, repeat_x?: boolean, repeat_y?: boolean}
---@field entity? Entity

---@class MapChunk
---@field left integer Its first column.
---@field top integer
---@field cells table<integer, integer> Numbers, along the rows.
---@field art table<integer, PlacedTile[]> Drawn in place of a cell.
---@field entity? Entity

---@class PlacedTile
---@field kind TileKind
---@field number integer Only its flags count.
---@field shift vector
---@field alpha number
---@field depth? number From 0 to 1, where it may overlap the tiles of other cells.

---@class TileKind
---@field id integer Its number in the layer, which `tilemap.set` takes.
---@field class string
---@field properties table<string, any>
---@field look? Look Its picture, with no size or place.
---@field size vector
---@field shift vector Of its picture and its shapes.
---@field alignment? string The point of it by which Tiled places an object.
---@field animation? {kind: TileKind, duration: number}[] In milliseconds.
---@field outlines? vector[][] Its collision shapes, from its middle.
---@field fault? string Why it cannot be solid.

---@class SourceObject
---@field fields table What goes into the `MapObject` as it is.
---@field middle vector
---@field size vector
---@field rotation number
---@field points? vector[]
---@field flags? integer Of its tile.
---@field alpha? number 0 if it is hidden.
---@field order? number Those with a higher one are drawn in front. By default the later ones are.

---@param place string A file, and maybe a place in it.
---@param is_fine any
---@param cause string
function source.expect(place, is_fine, cause)
  if not is_fine then
    error(place .. ": " .. cause, 0)
  end
end

--- Calls a function, and blames `place` for its error.
---@param place string
---@param call function
---@return any ...
function source.blame(place, call, ...)
  local is_fine, result, more = pcall(call, ...)
  source.expect(place, is_fine, not is_fine and string.gsub(tostring(result), "^[^ ]*%.lua:%d+: ", "") or "")
  return result, more
end

--- The path that a file means by `relative`.
---@param path string As `package:path`.
---@param relative string
---@return string
function source.beside(path, relative)
  local package, folder = string.match(path, "^([^:]*):(.-)[^/]*$")
  local outside = relative .. " lies outside the package: copy it in, and choose it again in the editor"
  source.expect(path, not string.find(relative, "^/") and not string.find(relative, ":"), outside)
  local parts = {}
  for part in string.gmatch(folder .. relative, "[^/\\]+") do
    if part == ".." then
      source.expect(path, table.remove(parts), outside)
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return package .. ":" .. table.concat(parts, "/")
end

--- The chunk that has a cell, if there is one, and the cell's index in it.
---@param layer MapLayer
---@param column integer
---@param row integer
---@param makes? boolean Whether to add a chunk that is missing.
---@return MapChunk
---@return integer
function source.locate(layer, column, row, makes)
  local across, down = (column - 1) % CHUNK, (row - 1) % CHUNK
  local left, top = column - across, row - down
  local key = top * 0x1000000 + left
  if makes and not layer.chunks[key] then
    layer.chunks[key] = { left = left, top = top, cells = {}, art = {} }
  end
  return layer.chunks[key], down * CHUNK + across + 1
end

--- Puts a rectangle of numbers, which go along the rows, into a layer.
---@param layer MapLayer
---@param numbers integer[]
---@param first_cell vector
---@param width integer
function source.fill(layer, numbers, first_cell, width)
  for place, number in ipairs(numbers) do
    if number ~= 0 then
      local column, row = first_cell.x + (place - 1) % width, first_cell.y + math.floor((place - 1) / width)
      local chunk, index = source.locate(layer, column, row, true)
      chunk.cells[index] = number
    end
  end
end

--- A layer's chunks, row by row.
---@param layer MapLayer
---@return MapChunk[]
function source.chunks_in_order(layer)
  local chunks = {}
  for _, chunk in pairs(layer.chunks or {}) do
    chunks[#chunks + 1] = chunk
  end
  table.sort(chunks, function(one, other)
    return one.top < other.top or one.top == other.top and one.left < other.left
  end)
  return chunks
end

--- The tile that a cell's number stands for, or nil for an empty cell.
---@param kinds table<integer, TileKind>
---@param number integer?
---@return TileKind?
function source.kind_of(kinds, number)
  local id = bit32.band(number or 0, source.ID_BITS)
  if id ~= 0 and not kinds[id] then
    error(string.format("no tileset has a tile %d", id), 0)
  end
  return kinds[id]
end

--- Turns a vector counter-clockwise.
---@param offset vector
---@param angle number
---@return vector
function source.turned(offset, angle)
  local cos, sin = math.cos(angle), math.sin(angle)
  return vec(offset.x * cos - offset.y * sin, offset.x * sin + offset.y * cos)
end

return source
