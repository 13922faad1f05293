-- Puts the map in the world, with an entity for each of its objects.

local tilemap = require("lib.tilemap")

---@type {map: TileMap}
local level = {}

events.on("start", function()
  level.map = tilemap.spawn("files/woods.tmj")
  for _, object in ipairs(level.map.objects) do
    local entity = world.spawn(data.bramble.things[object.class], { position = object.position, tags = object.class })
    events.emit("bramble.placed", entity, object)
  end
end)

return level
