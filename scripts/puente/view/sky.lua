-- The sky, on the backdrop.

local mesh = require("view.mesh")

local sky = {}

local CLOUDS, CLOUD_SPEED = 6, 4

---@param x number
---@param y number
---@param size number
---@param color Color
local function cloud(x, y, size, color)
  draw.rect(x, y, size * 8, size, color, { radius = size / 2 })
  draw.circle(x + size * 2.1, y + size * 0.15, size * 0.85, color)
  draw.circle(x + size * 3.7, y - size * 0.3, size * 1.3, color)
  draw.circle(x + size * 5.4, y + size * 0.05, size * 0.95, color)
end

---@param theme table
function sky.draw(theme)
  local width, height = draw.size()
  draw.on_backdrop()
  draw.rect(0, 0, width, height * 0.6, theme.sky, { fade = theme.horizon })
  for star = 1, theme.stars do
    local x, y = mesh.scatter(star, 1), mesh.scatter(star, 2)
    draw.rect(x * width, y * height * 0.3, 2, 2, { 1, 1, 1, (1 - y) * 0.8 })
  end
  local sun_x, sun_y = theme.sun_place[1] * width, theme.sun_place[2] * height
  draw.circle(sun_x, sun_y, 170, draw.alpha(theme.sun, 0.55), { fade = draw.alpha(theme.sun, 0) })
  draw.circle(sun_x, sun_y, 36, theme.sun)
  for index = 1, CLOUDS do
    local altitude = mesh.scatter(index, 3)
    local size, span = 11 + 13 * (1 - altitude), width + 200
    local x = (index / CLOUDS * span + game.time() * CLOUD_SPEED * (1.5 - altitude)) % span - 200
    local y = height * (0.13 + 0.2 * altitude)
    cloud(x, y, size, draw.mix(draw.mix(theme.sky, theme.horizon, y / height / 0.6), theme.cloud, 0.55))
  end
  draw.on_screen()
end

return sky
