-- The camera follows the fox, and the layers of the backdrop follow the camera: the further off, the more closely.

local hero = require("hero")
local level = require("level")
local sprites = require("sprites")

local SIZE, EASE = vec(320, 180) * sprites.PIXEL, 0.1

---@type Entity[]
local layers = {}

--- Where the camera would see the fox, and nothing beyond the map.
---@return vector
local function aim()
  local wanted = hero.entity:position() + vec(hero.velocity.x * 0.4, 0.8)
  return vector.clamp(wanted, SIZE / 2 - vec(0, level.map.height), vec(level.map.width, 0) - SIZE / 2)
end

---@param position vector
local function look_at(position)
  camera.set({ position = position, height = SIZE.y })
  local level_with_horizon = vec(0, SIZE.y / 2 - level.map.height)
  for index, layer in ipairs(data.bramble.backdrop) do
    local follow = vec(layer.follow[1], layer.follow[2])
    layers[index]:set_position(level_with_horizon + (position - level_with_horizon) * follow + vec(0, 0, index - 10))
  end
end

events.on("start", function()
  scene.set({ background = "#5f8fdc" })
  for index, layer in ipairs(data.bramble.backdrop) do
    local width, height = draw.image_size(layer.image)
    local size = vec(width * layer.copies, height) * sprites.PIXEL
    local look = { image = layer.image, size = size, tiles = vec(layer.copies, 1), pixelated = true }
    layers[index] = world.spawn({ look = look })
  end
  look_at(aim())
end)

events.on("step", function()
  look_at(vector.lerp(camera.position(), aim(), EASE))
end)
