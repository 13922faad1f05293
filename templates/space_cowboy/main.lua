-- Edit this file or patches/space_cowboy/track.json while you play, and the game carries on.

local BOOST = 3

-- `inner` is the game's own rule: the speed that a gate adds.
rules.wrap("space_cowboy.speed_step", function(inner, gate, speed)
  local step = inner(gate, speed)
  return gate % 3 == 0 and step * BOOST or step
end)

events.on("draw", function()
  local _, height = draw.size()
  draw.text("Hello from template_id", 24, height - 48, { color = "#ffffff" })
end)
