-- One of everything that the renderer draws in 2D. The world is on the left, and the screen layer on the right.

local SHEET = "assets/sheet.png"
local GRID = vec(2, 2)
local ARROW = { vec(-1, -1), vec(0, -0.3), vec(1, -1), vec(0, 1) }

local function place(x, y, look)
  return world.spawn({ position = vec(x, y), look = look })
end

local function spawn_shapes(y)
  place(-16, y, { size = vec(2, 1.5), color = "#e05050" })
  place(-13.3, y, { size = vec(2, 1), rotation = 0.5, color = "#e09040" })
  place(-10.6, y, { shape = "ball", radius = 1, color = "#e0d050" })
  place(-8.2, y, { shape = "capsule", radius = 0.6, length = 1, color = "#60c060" })
  place(-6.2, y, { shape = "cylinder", radius = 0.6, length = 2, color = "#50c0c0" })
  place(-4, y, { shape = "cone", radius = 1, length = 2, color = "#6080f0" })
  place(-1.5, y, { shape = "polygon", points = ARROW, color = "#c070e0" })
end

local function spawn_sprites(y)
  place(-16, y, { size = 2, image = SHEET })
  place(-13.3, y, { size = 2, image = SHEET, grid = GRID, frame = 2, pixelated = true })
  place(-10.6, y, { size = 1.8, image = SHEET, grid = GRID, rotation = 0.4 }):set_frame(3)
  place(-7.9, y, { size = 2, image = SHEET, grid = GRID, scale = vec(-1, 1, 1) }):set_tint("#80ffff")
  place(-5.2, y, { shape = "ball", radius = 1, image = SHEET, grid = GRID, frame = 4, pixelated = true })
  place(-2.5, y, { shape = "polygon", points = ARROW, image = SHEET, pixelated = true })
end

local function spawn_meshes(y)
  local points = { vec(-1.2, -1.2), vec(1.2, -1.2), vec(0, 1.2) }
  place(-15.8, y, { shape = "mesh", points = points, triangles = { 1, 2, 3 }, colors = { "#f00", "#0f0", "#00f" } })
  place(-11.8, y - 1.4, { model = "assets/hut.gltf", scale = 0.85 })
  world.spawn({
    position = vec(-7.5, y),
    rotation = 0.6,
    scale = 1.5,
    look = { color = "#a0a0b0" },
    children = { { position = vec(0.9, 0), look = { shape = "ball", radius = 0.3, color = "#ff8040" } } },
  })
  world.spawn({ position = vec(-4, y), visible = false, look = { size = 2 } })
  place(-2.8, y, { size = vec(3, 0.02) })
end

-- Spawned from front to back, so that only their z can put them in order.
local function spawn_stack(y)
  world.spawn({ position = vec(-13, y - 0.6, 3), look = { size = 2, color = "#4060f0c0" } })
  world.spawn({ position = vec(-14.4, y, 1), look = { size = 2, image = SHEET, grid = GRID, frame = 2 } })
  world.spawn({ position = vec(-15.8, y + 0.6, -1), look = { size = 2, color = "#e04040" } })
end

local function spawn_lights(y)
  place(-8, y + 0.5, { shape = "ball", radius = 1.1, color = "#c00000", additive = true })
  place(-7, y + 0.5, { shape = "ball", radius = 1.1, color = "#00c000", additive = true })
  place(-7.5, y - 0.4, { shape = "ball", radius = 1.1, color = "#0000c0", additive = true })
  place(-3.5, y, { size = 2, image = SHEET, grid = GRID, frame = 4, additive = true })
end

local function emit_particles(y)
  particles.emit({ position = vec(-15, y), count = 25, area = vec(1.5, 1), size = 0.8, color = "#ffffff" })
  particles.emit({ position = vec(-10.5, y), count = 25, area = 1, size = 1.2, color = "#ff6020", additive = true })
  particles.emit({ position = vec(-5, y), count = 10, area = vec(2, 0.6), spread = 4, stretch = 0.5, color = "#80ffc0" })
end

events.on("start", function()
  -- Particles move with the frame rate. In a paused world they stay where they are born.
  world.set_speed(0)
  scene.set({ background = "#182030" })
  spawn_shapes(8)
  spawn_sprites(4.8)
  spawn_meshes(1.2)
  spawn_stack(-3)
  spawn_lights(-3)
  emit_particles(-7.5)
end)

local function draw_shapes()
  draw.rect(680, 30, 100, 70, "#e05050")
  draw.rect(800, 30, 100, 70, "#ffd060", { radius = 20, fade = "#c03080" })
  draw.rect(920, 30, 100, 70, "#80e0ff", { outline = 4 })
  draw.rect(1040, 30, 100, 70, "#80ff90", { outline = 8, radius = 24 })
  draw.rect(1120, 50, 100, 70, "#ffffff80")
  draw.circle(720, 170, 40, "#60c060")
  draw.circle(820, 170, 40, "#ffffff", { fade = "#ff400000" })
  draw.circle(920, 170, 40, "#f090f0", { outline = 6 })
  draw.circle(970, 170, 40, "#2060a0", { additive = true })
  draw.line(1040, 140, 1120, 205, "#ffffff", 1)
  draw.line(1090, 140, 1200, 200, "#f0a040", 14)
  draw.polygon({ vec(680, 320), vec(730, 230), vec(780, 320), vec(730, 290) }, "#50c0f0", { fade = "#f0f050" })
  draw.polygon({ vec(800, 320), vec(850, 230), vec(900, 320), vec(850, 290) }, "#f0f0f0", { outline = 4 })
end

local function draw_images()
  draw.image(SHEET, 970, 280, { size = vec(80, 80), pixelated = true })
  draw.image(SHEET, 1080, 280, { size = vec(70, 70), grid = GRID, frame = 3, angle = 0.4 })
  draw.image(SHEET, 1190, 280, { size = vec(-80, 80), grid = GRID, frame = 4, color = "#ffffff90" })
end

local function draw_text()
  draw.text("Left AVΩЖ", 680, 345)
  draw.text("Centre", 960, 345, { align = "center", color = "#ffd060" })
  draw.text("Right", 1240, 345, { align = "right", color = "#80e0ff" })
  draw.text("Large", 680, 385, { size = 90 })
  draw.text("Small words wrap at a width, each line by itself.", 980, 405, { size = 18, wrap = 170 })
end

local function draw_clipped()
  draw.clip(700, 550, 300, 100)
  draw.circle(720, 600, 80, "#4060c0")
  draw.text("Clipped here", 740, 570, { size = 64 })
  draw.unclip()
  draw.circle(1120, 600, 60, "#c06040")
end

events.on("draw", function()
  draw_shapes()
  draw_images()
  draw_text()
  draw_clipped()

  -- Both come after the screen layer here, and must show under it.
  draw.in_world(2)
  draw.text("z = 2", -16.6, -2.4, { size = 1.6 })
  draw.line(-2, -9, 15, -6, "#b0b050", 0.2)
  draw.on_backdrop()
  draw.rect(0, 400, 1280, 320, "#182030", { fade = "#403050" })
end)
