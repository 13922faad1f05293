-- Plays the animations of the sprite sheet on entities.

local atlas = require("lib.atlas")

local sprites = { PIXEL = 1 / 16, SHEET = atlas.new("assets/sprites.png", data.bramble.sprites) }

---@type table<Entity, {tag: string, seconds: number}>
local playing = {}

--- Starts an animation from its first frame.
---@param entity Entity
---@param tag string
function sprites.start(entity, tag)
  playing[entity] = { tag = tag, seconds = 0 }
end

--- Changes to an animation, unless it is playing already.
---@param entity Entity
---@param tag string
function sprites.show(entity, tag)
  if playing[entity].tag ~= tag then
    sprites.start(entity, tag)
  end
end

events.on("bramble.placed", function(entity, object)
  if sprites.SHEET.animations[object.class] then
    sprites.start(entity, object.class)
  end
end)

events.on("step", function()
  for entity, animation in pairs(playing) do
    if entity:exists() then
      entity:set_look(atlas.look(atlas.frame(sprites.SHEET, animation.tag, animation.seconds), sprites.PIXEL))
      animation.seconds = animation.seconds + 1 / 60
    else
      playing[entity] = nil
    end
  end
end)

return sprites
