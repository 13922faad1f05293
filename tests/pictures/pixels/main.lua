-- A world of 128 by 80 pixels, nine times as large, under a sharp screen layer. It is drawn in 3D and in 2D.

events.on("start", function()
  scene.set({ background = "#304050" })
  camera.set({ position = vec(0.03, 0, 9), height = 10, cut = true })
  world.spawn({ position = vec(-4, 0), look = { shape = "ball", radius = 2, color = "#40c0ff" } })
  for index = 0, 1 do
    local arrow = { size = vec(4, 4, 0.1), image = "assets/arrow.png", pixelated = true }
    world.spawn({ position = vec(1 + index * 4.06, index * 0.06), look = arrow })
  end
end)

events.on("draw", function()
  local width, height = draw.size()
  draw.rect(0, 0, width, height, "#ffff00", { outline = 8 })
  draw.text(width .. " by " .. height, 30, 20, { size = 48 })
  local place = camera.to_screen(vec(-4, 0))
  draw.circle(place.x, place.y, 10, "#ff0000")
end)
