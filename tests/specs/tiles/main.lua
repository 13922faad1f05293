local cave = require("cave")
local tilemap = require("lib.tilemap")

events.on("start", function()
  cave.map = tilemap.spawn("files/maps/cave.tmj", vec(-10, 2))
end)
