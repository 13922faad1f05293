-- Builds a map's layers as entities: one for each layer, with one under it for each chunk.

local pictures = require("maps.pictures")
local source = require("maps.source")

local layers = {}

local CHUNK = source.CHUNK
local FIRST_DEPTH, DEPTH_PER_LAYER = -1, 0.01
--- Within a layer, what overlaps is ordered in this much depth.
local DEPTH_WITHIN = DEPTH_PER_LAYER / 2
--- A repeating image reaches this many metres beyond the map.
local REPEAT_MARGIN = 200

--- -1 for each axis along which a number's flags mirror its tile.
---@param number integer
---@return vector
local function flips_of(number)
  return vec(bit32.btest(number, source.FLIP_X) and -1 or 1, bit32.btest(number, source.FLIP_Y) and -1 or 1)
end

--- Where a tile lies in its layer, in metres. One that is larger than a cell stands on the cell's lower left corner.
---@param map MapSource
---@param kind TileKind
---@param number integer
---@param corner vector Of the cell, in pixels.
---@return table place The start of a look or a collider.
local function placement(map, kind, number, corner)
  local is_turned = bit32.btest(number, source.FLIP_DIAGONAL)
  local size = is_turned and vec(kind.size.y, kind.size.x) or kind.size
  local place = { position = (corner + size / 2 + kind.shift) / map.cell.x }
  if number > source.ID_BITS then
    local flips = flips_of(number)
    place.rotation = is_turned and math.pi / 2 or 0
    place.scale = is_turned and vec(-flips.y, flips.x) or flips
  end
  return place
end

--- The collision layer of a tile, `true` for the default one, or nil if it is not solid.
---@param layer MapLayer
---@param kind TileKind
---@return string|true|nil
local function solidity(layer, kind)
  local solid = layer.properties.solid
  if type(solid) == "table" then
    solid = solid[kind.class] or solid[kind.id]
  end
  if solid == true then
    return kind.properties.collision_layer or layer.properties.collision_layer or true
  end
  return solid or nil
end

--- Adds a cell to the colliders. Whole cells side by side become one box.
---@param colliders Collider[]
---@param map MapSource
---@param layer MapLayer
---@param number integer
---@param corner vector
local function add_colliders(colliders, map, layer, number, corner)
  local kind = source.kind_of(layer.kinds, number)
  local solid = kind and solidity(layer, kind)
  if not kind or not solid then
    return
  elseif kind.fault then
    error(kind.fault, 0)
  end
  local on_layer = solid ~= true and solid or nil
  for _, points in ipairs(kind.outlines or {}) do
    local collider = placement(map, kind, number, corner)
    collider.shape, collider.points, collider.concave, collider.layer = "polygon", points, true, on_layer
    collider.scale = (collider.scale or vec(1, 1)) / map.cell.x
    table.insert(colliders, collider)
  end
  if kind.outlines then
    return
  end
  local size, last = layer.cell / map.cell.x, colliders[#colliders]
  local middle = corner / map.cell.x + size / 2
  local gap = last and last.size and middle - last.position - vec((last.size.x + size.x) / 2, 0)
  if gap and last.layer == on_layer and vector.magnitude(gap) < size.x / 4 then
    last.position, last.size = last.position + vec(size.x / 2, 0), last.size + vec(size.x, 0)
  else
    table.insert(colliders, { position = middle, size = size, layer = on_layer })
  end
end

---@param look Look
---@param layer MapLayer
---@param alpha number
local function tint(look, layer, alpha)
  local color = layer.color
  if alpha * color[1] * color[2] * color[3] * color[4] < 1 then
    look.color = { color[1], color[2], color[3], color[4] * alpha }
  end
  look.additive = layer.additive or nil
end

--- A tall tile covers the rows behind it, also those of other chunks.
---@param map MapSource
---@param row integer
---@return number
local function depth_of_row(map, row)
  local share = math.clamp((row - map.first_cell.y + 1) / map.height, 0, 1)
  return map.draws_upward and -share or share
end

--- Makes a chunk's entity, in place of the one that it had.
---@param map TileMap
---@param layer MapLayer
---@param chunk MapChunk
function layers.build_chunk(map, layer, chunk)
  local picture, colliders, from = pictures.new(), {}, map.source
  local function add_look(kind, number, corner, alpha, depth)
    local look = placement(from, kind, number, corner)
    look.size = kind.size / from.cell.x
    look.position = look.position + vec(0, 0, DEPTH_WITHIN * (depth or 0))
    tint(look, layer, alpha)
    pictures.add(picture, kind, look)
  end
  for index = 1, CHUNK * CHUNK do
    local number, art = chunk.cells[index], chunk.art[index]
    if number or art then
      local column, row = chunk.left + (index - 1) % CHUNK, chunk.top + math.floor((index - 1) / CHUNK)
      local corner = vec(column - 1, -row) * layer.cell
      if art then
        for _, piece in ipairs(art) do
          add_look(piece.kind, piece.number, corner + piece.shift, piece.alpha, piece.depth)
        end
      else
        local kind = layer.kinds[bit32.band(number, source.ID_BITS)]
        add_look(kind, number, corner, 1, kind.size.y > layer.cell.y and depth_of_row(from, row) or nil)
      end
      if number and layer.properties.solid then
        add_colliders(colliders, from, layer, number, corner)
      end
    end
  end

  if chunk.entity and chunk.entity:exists() then
    chunk.entity:destroy()
  end
  local blueprint = { parent = layer.entity, tags = "tiles", collider = colliders[1] and colliders }
  chunk.entity = pictures.spawn(picture, blueprint, map.animations)
end

--- The look of an object that has a tile, from the object's middle.
---@param map MapSource
---@param object SourceObject
---@return Look
local function place_of_object(map, object)
  return { size = object.size / map.cell.x, scale = flips_of(object.flags or 0) }
end

---@param map TileMap
---@param layer MapLayer
local function draw_objects(map, layer)
  local shown, places = {}, {}
  for index, object in ipairs(layer.objects) do
    if object.fields.tile and object.alpha ~= 0 then
      shown[#shown + 1], places[object] = object, index
    end
  end
  table.sort(shown, function(one, other)
    return (one.order or 0) < (other.order or 0) or one.order == other.order and places[one] < places[other]
  end)
  local picture = pictures.new()
  for index, object in ipairs(shown) do
    local look = place_of_object(map.source, object)
    look.position = object.middle / map.source.cell.x + vec(0, 0, DEPTH_WITHIN * index / #shown)
    look.rotation = object.rotation
    tint(look, layer, object.alpha or 1)
    pictures.add(picture, object.fields.tile, look)
  end
  pictures.spawn(picture, { parent = layer.entity }, map.animations)
end

---@param map TileMap
---@param layer MapLayer
local function add_objects(map, layer)
  local function to_world(point)
    return map.entity:to_world((layer.offset + point) / map.source.cell.x)
  end
  for _, object in ipairs(layer.objects) do
    local fields = table.clone(object.fields)
    fields.layer, fields.position = layer.name, to_world(object.middle)
    fields.size, fields.rotation = object.size / map.source.cell.x, object.rotation
    fields.look = fields.tile and pictures.dress(fields.tile, place_of_object(map.source, object))
    for index, point in ipairs(object.points or {}) do
      fields.points = fields.points or {}
      fields.points[index] = to_world(point)
    end
    table.insert(map.objects, fields)
  end
  if layer.properties.draw_objects then
    draw_objects(map, layer)
  end
end

---@param map MapSource
---@param layer MapLayer
local function draw_image(map, layer)
  local image = assert(layer.image)
  local size, look = image.size / map.cell.x, table.clone(image.look)
  local reach = vector.abs(map.first_cell) + vec(map.width, map.height) + vec(REPEAT_MARGIN, REPEAT_MARGIN)
  -- An odd number of copies leaves the middle one where the editor has it.
  local across = image.repeat_x and 2 * math.ceil(reach.x / size.x) + 1 or 1
  local down = image.repeat_y and 2 * math.ceil(reach.y / size.y) + 1 or 1
  look.position, look.size = vec(size.x, -size.y) / 2, size * vec(across, down)
  look.tiles = across * down > 1 and vec(across, down) or look.tiles
  tint(look, layer, 1)
  world.spawn({ parent = layer.entity, look = look })
end

--- Where a layer is within its map, for the camera as it is now.
---@param map TileMap
---@param layer MapLayer
---@return vector
function layers.position(map, layer)
  local position, parallax = layer.offset / map.source.cell.x, layer.parallax
  if parallax then
    local view = camera.position() - map.entity:position() - parallax.origin / map.source.cell.x
    position = position + view * (vec(1, 1) - parallax.factor)
  end
  return position + vec(0, 0, layer.properties.z)
end

---@param map TileMap
---@param layer MapLayer
---@param index integer Its place among the layers, from the back.
function layers.build(map, layer, index)
  local properties = layer.properties
  if properties.solid and layer.chunks and layer.parallax then
    error("a layer with parallax cannot be solid", 0)
  elseif type(properties.solid) == "string" or type(properties.solid) == "number" then
    error("solid: expected a property of the type bool, got a " .. type(properties.solid), 0)
  end
  properties.z = properties.z or FIRST_DEPTH + index * DEPTH_PER_LAYER
  layer.entity = world.spawn({
    parent = map.entity,
    position = layers.position(map, layer),
    scale = layer.parallax and layer.parallax.scale,
    visible = layer.visible,
  })
  for _, chunk in ipairs(source.chunks_in_order(layer)) do
    layers.build_chunk(map, layer, chunk)
  end
  if layer.objects then
    add_objects(map, layer)
  elseif layer.image then
    draw_image(map.source, layer)
  end
end

return layers
