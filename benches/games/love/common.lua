local common = {}

--- A number from 0 to 1 that stands in for a random one, so that both engines get the same.
function common.scatter(index, salt)
  return (index * (0.6180339887 + salt * 0.1414213562)) % 1
end

--- Reads a file of Moonrail's side, so that there is one copy of it.
function common.read(path)
  local file = assert(io.open(love.filesystem.getSource() .. "/../ours/" .. path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

local image = love.graphics.newImage(love.filesystem.newFileData(common.read("assets/sprites.png"), "sprites.png"))
image:setFilter("nearest")

local quads = {}
for cell = 0, 23 do
  quads[cell + 1] = love.graphics.newQuad(cell % 8 * 16, math.floor(cell / 8) * 16, 16, 16, image:getDimensions())
end

function common.new_batch(capacity, usage)
  return love.graphics.newSpriteBatch(image, capacity, usage)
end

function common.add_sprite(batch, frame, x, y, size, angle, facing)
  batch:add(quads[frame], x, y, angle, facing * size / 16, -size / 16, 8, 8)
end

--- Makes what follows draw in metres, with y up.
function common.look_at(x, y, height)
  local scale = love.graphics.getHeight() / height
  love.graphics.translate(love.graphics.getWidth() / 2, love.graphics.getHeight() / 2)
  love.graphics.scale(scale, -scale)
  love.graphics.translate(-x, -y)
end

--- Updates each actor, and takes out those for which `update` returns false.
function common.update_all(actors, update, dt)
  for index = #actors, 1, -1 do
    if not update(actors[index], dt) then
      actors[index] = actors[#actors]
      actors[#actors] = nil
    end
  end
end

return common
