-- A sign that is drawn once, a second camera on a wall and on the screen, and a canvas of canvases. In 3D and in 2D.

local sign = draw.new_canvas("sign", { size = vec(256, 128), background = "#40200080" })
local view = draw.new_canvas("view", { size = vec(320, 240), scene = { background = "#204020" } })
local collage = draw.new_canvas("collage", { size = vec(32, 24) })

events.on("start", function()
  scene.set({ background = "#304050", sun = { direction = vec(0.3, -0.5, -1) } })
  camera.set({ position = vec(0, 0, 9), height = 10, cut = true })
  camera.show_on(view, { position = vec(-5, -2, 4), target = vec(-5, -2), height = 4 })
  world.spawn({ position = vec(-6, -2), look = { shape = "cone", radius = 0.8, length = 2, color = "#ff8040" } })
  world.spawn({ position = vec(-4, -2.5), look = { shape = "ball", radius = 0.6, color = "#40c0ff" } })
  world.spawn({ position = vec(0, -2), look = { size = vec(4, 3, 0.1), image = view, glow = 1 } })
  world.spawn({ position = vec(5, -2), look = { size = vec(4, 2, 0.1), image = sign, tiles = 2 } })
end)

local has_drawn_sign = false

events.on("draw", function()
  if not has_drawn_sign then
    has_drawn_sign = true
    draw.on_canvas(sign)
    draw.push({ position = vec(128, 10), angle = 0.1 })
    draw.text("Once", 0, 0, { size = 72, align = "center" })
    draw.pop()
    draw.circle(16, 16, 12, "#ff0000")
  end
  draw.on_canvas(view)
  draw.text("View", 8, 4, { size = 40 })
  draw.on_canvas(collage)
  draw.image(view, 16, 12, { size = vec(32, 24) })
  draw.clip(16, 0, 16, 24)
  draw.effect("assets/invert.glsl")

  draw.on_screen()
  draw.image(sign, 180, 140)
  draw.image(view, 560, 140)
  draw.image(collage, 1000, 140, { size = vec(320, 240), pixelated = true })
end)
