-- Sheets, panels, transforms, clips, flashes and particles with images. It is drawn in 3D and in 2D.

-- Everything between and around its cells is magenta, which must not show.
local SPACED = "assets/spaced.png"
local CELLS = { 2, 2, 10, 10 }
local ARROW = "assets/arrow.png"
local FRAME = "assets/frame.png"
local CARD = vec(2.5, 2.5, 0.01)

local function place(x, y, look)
  look.size = CARD
  look.glow = 1
  return world.spawn({ position = vec(x, y), look = look })
end

events.on("start", function()
  world.set_speed(0)
  place(-15, -2, { image = SPACED, source = CELLS, grid = vec(2, 2), spacing = 2, frame = 3 })
  place(-12, -2, { image = ARROW, tiles = vec(3, 2) })
  place(-9, -2, { image = ARROW }):set_flash(0.5)
  place(-6, -2, { image = ARROW }):set_flash(1)
  place(-3, -2, { color = "#c00000" }):set_flash(0.5)
  particles.emit({ image = ARROW, position = vec(-13, -7), count = 6, area = vec(3, 1), size = 1.5 })
  particles.emit({
    image = ARROW,
    position = vec(-5, -7),
    count = 1,
    velocity = vec(4, 0),
    spread = 0,
    stretch = 1,
    size = 1.5,
  })
end)

local function draw_nested()
  draw.push({ position = vec(900, 60), angle = 0.3, scale = 2 })
  draw.rect(0, 0, 120, 50, "#4060c0", { radius = 8 })
  draw.text("Turned", 6, 4, { size = 20 })
  draw.push({ position = vec(100, 25), angle = -0.3, scale = 0.5 })
  draw.image(ARROW, 0, 0, { size = vec(60, 60) })
  draw.pop()
  draw.circle(0, 50, 8, "#ff8040")
  draw.pop()
end

local function draw_in_world()
  draw.in_world(1)
  draw.panel(FRAME, 1, -8, 6, 4, { scale = 0.2, pixelated = true })
  draw.clip(9, -8, 5, 4)
  draw.circle(9, -8, 4.6, "#60c060")
  draw.unclip()
end

events.on("draw", function()
  for frame = 1, 4 do
    local style = { source = CELLS, grid = vec(2, 2), spacing = 2, frame = frame, size = vec(60, 60) }
    draw.image(SPACED, frame * 70, 60, style)
    draw.image(ARROW, frame * 70, 150, { size = vec(60, 60), flash = (frame - 1) / 3 })
  end
  draw.panel(FRAME, 360, 30, 300, 150, { scale = 6, pixelated = true })
  draw.panel(FRAME, 690, 30, 30, 150, { scale = 6, border = 4, pixelated = true })
  draw_nested()
  draw_in_world()
  draw.push({ position = vec(500, 500) })
end)

events.on("draw", function()
  draw.text("The next handler starts afresh", 40, 220)
end)
