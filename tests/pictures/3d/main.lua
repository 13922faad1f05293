-- One of everything that the renderer draws in 3D, in rows that go away from the camera.

local SHEET = "assets/sheet.png"
local GRID = vec(2, 2)

local function place(x, y, z, look)
  return world.spawn({ position = vec(x, y, z), look = look })
end

local function spawn_shapes(z)
  place(-7.5, 0.75, z, { size = 1.5, rotation = vec(0, 0.5, 0), color = "#e05050" })
  place(-4.5, 1, z, { shape = "ball", radius = 1, color = "#e0d050" })
  place(-1.8, 1.2, z, { shape = "capsule", radius = 0.6, length = 1.2, rotation = 0.4, color = "#60c060" })
  place(1, 1, z, { shape = "cylinder", radius = 0.7, length = 2, color = "#50c0c0" })
  place(3.8, 1, z, { shape = "cone", radius = 1, length = 2, color = "#6080f0" })
  place(7, 0, z, {
    shape = "mesh",
    points = { vec(-1.2, 0, 0), vec(0, 0, 1.2), vec(1.2, 0, 0), vec(0, 2, 0) },
    triangles = { 1, 2, 4, 2, 3, 4 },
    colors = { "#f00", "#0f0", "#00f", "#fff" },
  })
end

local function spawn_materials(z)
  place(-5.6, 0.6, z, { size = 1.2, image = SHEET, grid = GRID, frame = 2, pixelated = true })
  place(-3.7, 0.6, z, { size = 1.2, image = SHEET, grid = GRID, scale = vec(-1, 1, 1) }):set_frame(3)
  place(-1.8, 0.6, z, { shape = "ball", radius = 0.6, image = SHEET })
  place(0, 0.6, z, { shape = "ball", radius = 0.6, glow = 1, shadow = false }):set_tint("#ff80c0")
  -- The nearer one is spawned first, so that only sorting can blend them in order.
  place(1.8, 0.6, z + 0.6, { size = vec(1.2, 1.2, 0.1), color = "#2040ffa0" })
  place(2.3, 0.8, z - 0.4, { size = vec(1.2, 1.6, 0.1), color = "#ff2020a0" })
  place(4.5, 0.7, z, { shape = "ball", radius = 0.7, color = "#008000", glow = 1, additive = true })
  place(5.3, 0.7, z, { shape = "ball", radius = 0.7, color = "#0000c0", glow = 1, additive = true })
end

local function spawn_distance()
  place(-8, 0, -9, { model = "assets/hut.gltf", scale = 1.6 })
  for step = 1, 5 do
    place(9, 2.5, -9 * step, { size = vec(1.5, 5, 1.5), color = "#303040" })
  end
  place(-2, 3, -60, { shape = "ball", radius = 3, color = "#c03030", fog = false })
end

local function emit_particles()
  particles.emit({ position = vec(-8, 6, 0), count = 20, area = 0.9, size = 0.7, color = "#ffffff" })
  particles.emit({ position = vec(-3, 6.3, 0), count = 20, area = 0.7, size = 0.9, color = "#ff6020", additive = true })
  particles.emit({ position = vec(3, 6.5, 0), count = 8, area = 0.8, spread = 3, stretch = 0.5, color = "#80ffc0" })
end

events.on("start", function()
  -- Particles move with the frame rate. In a paused world they stay where they are born.
  world.set_speed(0)
  camera.set({ position = vec(0, 5, 14), target = vec(0, 2.5, 0), fov = 0.85, roll = 0.03, cut = true })
  scene.set({
    ambient = "#586078",
    sun = { direction = vec(0.7, -1, -0.35), color = "#d0c0a0" },
    sky = { zenith = "#080820", middle = "#403070", horizon = "#c08070", stars = 1 },
    fog = { color = "#c08070", near = 18, far = 70 },
    shadows = { height = 0, color = "#10103090" },
  })
  place(0, -0.5, 0, { size = vec(400, 1, 400), color = "#90a090", shadow = false })
  spawn_materials(4.5)
  spawn_shapes(0)
  spawn_distance()
  emit_particles()
end)

events.on("draw", function()
  draw.text("Over the scene", 30, 660, { size = 32 })
end)
