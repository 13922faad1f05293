-- Edit this file while you play, and the game carries on.

local seconds = 0

timer.every(1, function()
  seconds = seconds + 1
end)

events.on("draw", function()
  local _, height = draw.size()
  draw.text(settings.greeting .. "! You have played for " .. seconds .. " s.", 24, height - 48, { color = "#ffcf70" })
end)
