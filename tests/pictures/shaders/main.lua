-- Shaders on looks and on immediate drawing, and a chain of effects. It is drawn in 3D and in 2D.

local HOLES = "assets/holes.glsl"

local function place(x, shader)
  world.spawn({
    position = vec(x, 5),
    rotation = 0.2,
    look = { size = vec(4, 4, 1), color = "#c0c0c0", shader = shader },
  })
end

events.on("start", function()
  scene.set({ background = "#284058", ambient = "#909090" })
  place(-12, HOLES)
  place(-6, { file = HOLES, fog = 4, image = "assets/quarters.png" })
  place(0, nil)
end)

events.on("draw", function()
  draw.circle(860, 180, 25, "#ffe080")
  draw.effect("lib:assets/shaders/bloom.glsl")
  draw.shader({ file = "assets/stripes.glsl", other = "#ff4080" })
  draw.text("Striped", 920, 80, { size = 80 })
  draw.rect(940, 200, 200, 80, "#40c0ff")
end)

events.on("draw", function()
  draw.clip(0, 360, 1280, 360)
  draw.effect("assets/mirror.glsl")
  draw.effect({ file = "lib:assets/shaders/flash.glsl", tint = "#0040ff", amount = 0.3 })
  draw.unclip()
  draw.effect("lib:assets/shaders/vignette.glsl")
  draw.text("Over the effects", 10, 680)
end)
