-- A night train on a viaduct, for when no game plays behind the menu.

local logo = require("logo")

local colors, look = data.menu.colors, data.menu.backdrop

local backdrop = {}

local RIDGE_STEP, ARCH_POINTS, PIER_WIDTH, CARRIAGE_LENGTH, COUPLING = 32, 10, 18, 92, 4
--- Multiples of these spread points evenly with no pattern, so the stars need no storage.
local SCATTER_X, SCATTER_Y = 0.7548777, 0.5698403

---@param width number
---@param height number
---@param time number
local function draw_stars(width, height, time)
  for star = 1, look.stars do
    local across, down = (star * star * SCATTER_X) % 1, (star * SCATTER_Y) % 1
    local light = (1 - down * 0.8) * (0.65 + 0.35 * math.sin(time * (0.6 + across) + star))
    draw.circle(across * width, down * height * 0.7, star % 7 == 0 and 1.7 or 1, { 1, 1, 1, light })
  end
end

---@param width number
---@param height number
local function draw_ridges(width, height)
  for index, ridge in ipairs(look.ridges) do
    local outline = { vec(0, height) }
    for x = 0, width + RIDGE_STEP, RIDGE_STEP do
      local rise = math.noise(x / 260, index * 3.7) + 0.3 * math.noise(x / 70, index * 5.3)
      outline[#outline + 1] = vec(x, math.min(height - 1, height * ridge.top - rise * ridge.height))
    end
    outline[#outline + 1] = vec(width + RIDGE_STEP, height)
    draw.polygon(outline, ridge.color, { fade = ridge.fade })
  end
end

---@param width number
---@param height number
---@param deck number
local function draw_viaduct(width, height, deck)
  local radius = (look.arch_width - PIER_WIDTH) / 2
  local outline = { vec(-PIER_WIDTH, deck), vec(-PIER_WIDTH, height) }
  for left = 0, width, look.arch_width do
    outline[#outline + 1] = vec(left, height)
    for point = 0, ARCH_POINTS do
      local angle = math.pi * point / ARCH_POINTS
      outline[#outline + 1] = vec(left + radius * (1 - math.cos(angle)), deck + 16 + radius * (1 - math.sin(angle)))
    end
    outline[#outline + 1] = vec(left + 2 * radius, height)
  end
  outline[#outline + 1] = vec(width + look.arch_width, height)
  outline[#outline + 1] = vec(width + look.arch_width, deck)
  draw.polygon(outline, colors.night)
end

---@param beside_page boolean
function backdrop.draw(beside_page)
  local width, height = draw.size()
  local time = game.reduced_motion() and 0 or game.time()
  local moon = beside_page and look.moon_beside_page or look.moon
  local moon_x, deck = width * moon.across, height * 0.56
  draw.rect(0, 0, width, height * 0.9, look.zenith, { fade = look.horizon })
  draw_stars(width, height, time)
  logo.moon(moon_x, deck - moon.radius * 0.55, moon.radius)
  draw_ridges(width, height)
  draw_viaduct(width, height, deck)

  local pitch = CARRIAGE_LENGTH + COUPLING
  local engine = (width * look.moon.across + time * look.train_speed) % (width + pitch * (look.carriages + 2)) - pitch
  for carriage = 0, look.carriages do
    logo.carriage(engine - carriage * pitch, deck - 2, CARRIAGE_LENGTH, carriage == 0)
  end
end

return backdrop
