-- Moonrail's side. Each game plays itself, and counts its work in `tally`, which the harness compares with LÖVE's.

local GAMES = { bullets = require("bullets"), platformer = require("platformer"), armies = require("armies") }
local play = GAMES[settings.game]

events.on("start", function()
  play.start(settings.size)
end)

events.on("tick", function(dt)
  play.tick(dt, game.tick())
end)

events.on("draw", function()
  draw.text(string.format(play.CAPTION, play.tally()), 16, 12, { size = 20 })
end)

-- For `moonrail run`.
timer.every(5, function()
  game.set_result({ play.tally() })
end)
