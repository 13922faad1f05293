-- Shadow maps, point and spot lights, and images on meshes.

local QUARTERS = "assets/quarters.png"
local SQUARE = { vec(-1, 0, 1), vec(1, 0, 1), vec(1, 0, -1), vec(-1, 0, -1) }
local HALVES = { 1, 2, 3, 1, 3, 4 }

local function place(x, y, z, look)
  return world.spawn({ position = vec(x, y, z), look = look })
end

local function spawn_casters()
  place(-6, 1.5, -2, { size = vec(0.6, 3, 3), color = "#e0a070" })
  place(-4, 0.8, -2, { shape = "ball", radius = 0.8 })
  place(0, 1, -3, { size = vec(4, 2, 2), color = "#a0c0e0" })
  place(-1, 3, -2.6, { shape = "ball", radius = 0.6, color = "#e06060" })
  place(4.5, 2.5, -3, { size = vec(3, 0.01, 3), image = "assets/grate.png", tiles = 3, pixelated = true })
  place(-10, 3, -25, { shape = "cone", radius = 2, length = 6, color = "#70c070" })
  -- Out of view, above the camera.
  place(-12, 20, 11, { shape = "cylinder", radius = 0.8, length = 0.2 })
end

local function spawn_lights()
  place(-6, 1, 2, { light = { range = 4, intensity = 3 }, color = "#ff4020" })
  place(6.5, 3, 2, { light = { angle = 0.45, intensity = 3, direction = vec(-0.3, -1, 0) }, color = "#40ff80" })
  place(1, 1, -0.8, { light = { range = 3, intensity = 2 } }):set_tint("#ffff00")
end

local function spawn_images(z)
  place(-3.6, 0.02, z, { shape = "mesh", points = SQUARE, triangles = HALVES, image = QUARTERS })
  local uvs = { vec(0, 2), vec(2, 2), vec(2, 0), vec(0, 0) }
  place(-1.2, 0.02, z, { shape = "mesh", points = SQUARE, triangles = HALVES, uvs = uvs, image = QUARTERS })
  -- One plain colour each: no neighbouring cell may bleed in.
  place(1.2, 0.6, z, { size = 1.2, image = QUARTERS, grid = vec(2, 2), frame = 2, glow = 1 })
  place(3.4, 0.6, z, { size = 1.2, image = QUARTERS, source = { 0, 4, 4, 4 }, glow = 1 })
end

events.on("start", function()
  camera.set({ position = vec(0, 7, 12), target = vec(0, 0.5, 0), fov = 0.8, cut = true })
  scene.set({ ambient = "#404858", sun = { direction = vec(0.6, -1, -0.5), color = "#a09888" }, shadows = {} })
  place(0, -0.5, 0, { size = vec(100, 1, 100), color = "#c0c0c0" })
  spawn_casters()
  spawn_lights()
  spawn_images(4.5)
end)
