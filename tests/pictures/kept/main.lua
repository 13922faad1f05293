-- Large meshes and entities of many sprites, which the renderer keeps from frame to frame.

local tile = draw.new_canvas("tile", { size = vec(32, 16) })

local function star(color)
  local points = {}
  for index = 1, 200 do
    local angle = index * math.pi / 100
    points[index] = vec(math.cos(angle), math.sin(angle)) * (2.4 + math.sin(angle * 5 + 1))
  end
  return { shape = "polygon", points = points, color = color }
end

local function chunk()
  local looks = {}
  for cell = 0, 35 do
    local look = { image = tile, grid = vec(2, 1), frame = cell % 5 == 0 and 2 or 1, size = 1, pixelated = true }
    look.position = vec(cell % 6 - 2.5, math.floor(cell / 6) - 2.5)
    look.rotation = cell == 7 and math.pi / 2 or 0
    table.insert(looks, look)
  end
  return looks
end

events.on("start", function()
  world.spawn({ position = vec(-12, 5), look = star("#ff8040") })
  world.spawn({ position = vec(-9, 4, -1), look = star("#40c0ff80"), scale = vec(-1, 1, 1) })
  local textured = star("#ffffff")
  textured.image = tile
  world.spawn({ position = vec(0, 5), look = textured, rotation = 0.5 })
  local glowing = star("#80ff80")
  glowing.additive = true
  world.spawn({ position = vec(3, 4), look = glowing })

  world.spawn({ position = vec(-12, -5), look = chunk() })
  world.spawn({ position = vec(-4, -5), look = chunk(), rotation = 0.3 }):set_frame(2)
  world.spawn({ position = vec(4, -5), look = chunk(), scale = vec(-1, 1, 1) })
  world.spawn({ position = vec(12, -5), look = chunk() }):set_tint("#ff8080")
end)

events.on("draw", function()
  draw.on_canvas(tile)
  draw.rect(0, 0, 16, 16, "#806040")
  draw.rect(0, 0, 12, 4, "#80e080")
  draw.rect(16, 0, 16, 16, "#c0c0ff")
end)
