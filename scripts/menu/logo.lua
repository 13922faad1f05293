-- The logo: a train crosses the moon, and its rail runs on under the name.

local text = require("lib.text")

local colors, lettering = data.menu.colors, data.menu.logo

local logo = {}

local RADIUS, LETTER_HEIGHT, LETTER_GAP, STROKE = 42, 27, 9.5, 4
--- Each is x, y and radius, as shares of the moon's radius.
local CRATERS = { vec(-0.36, -0.5, 0.17), vec(0.1, -0.68, 0.08), vec(0.48, -0.34, 0.13), vec(-0.66, -0.08, 0.08) }

---@param x number
---@param y number
---@param radius number
function logo.moon(x, y, radius)
  draw.circle(x, y, radius * 1.7, draw.alpha(colors.moon, 0.34), { fade = draw.alpha(colors.moon, 0) })
  draw.circle(x, y, radius, colors.moon)
  for _, crater in ipairs(CRATERS) do
    draw.circle(x + crater.x * radius, y + crater.y * radius, crater.z * radius, colors.crater)
  end
end

--- A carriage or, with `nose`, the engine. `x` and `y` are the bottom of its rear end.
---@param x number
---@param y number
---@param length number
---@param nose boolean
function logo.carriage(x, y, length, nose)
  local height = length * 0.27
  if nose then
    local shape =
      { vec(0, 0), vec(0, -1), vec(0.6, -1), vec(0.76, -0.86), vec(0.92, -0.5), vec(1, -0.16), vec(0.98, 0) }
    for index, point in ipairs(shape) do
      shape[index] = vec(x + point.x * length, y + point.y * height)
    end
    draw.polygon(shape, colors.night)
  else
    draw.rect(x, y - height, length, height, colors.night, { radius = height * 0.15 })
  end
  for window = 0, nose and 2 or 3 do
    draw.rect(x + length * (0.1 + 0.22 * window), y - height * 0.74, length * 0.14, height * 0.3, colors.accent)
  end
end

---@param stroke number[][]
---@param x number
---@param y number
local function draw_stroke(stroke, x, y)
  local from = nil
  for _, point in ipairs(stroke) do
    local to = vec(x + point[1] * LETTER_HEIGHT, y + point[2] * LETTER_HEIGHT)
    draw.circle(to.x, to.y, STROKE / 2, colors.text)
    if from then
      draw.line(from.x, from.y, to.x, to.y, colors.text, STROKE)
    end
    from = to
  end
end

---@param x number
---@param y number
---@return number right
local function draw_word(x, y)
  for name in string.gmatch(lettering.word, ".") do
    local letter, half = lettering.letters[name], LETTER_HEIGHT / 2
    for _, stroke in ipairs(letter.strokes) do
      draw_stroke(stroke, x, y)
    end
    if letter.ring then
      draw.circle(x + half, y + half, half + STROKE / 2 + 0.5, colors.text, { outline = STROKE })
    end
    x = x + letter.width * LETTER_HEIGHT + LETTER_GAP
  end
  return x - LETTER_GAP + STROKE / 2
end

--- `x` and `y` are its top left corner.
---@param x number
---@param y number
function logo.draw(x, y)
  local middle, rail = x + RADIUS, y + RADIUS * 1.3
  logo.moon(middle, y + RADIUS, RADIUS)
  logo.carriage(middle - 20, rail - 1, 48, true)
  draw.rect(x, rail - 14, RADIUS - 22, 13, colors.night)
  draw.rect(x + 1, rail, 2 * RADIUS - 2, 4, colors.night)
  for pier = -1, 1 do
    draw.rect(middle + pier * 22 - 2, rail, 4, pier == 0 and 30 or 24, colors.night)
  end

  local left = x + 2 * RADIUS + 16
  local right = draw_word(left + STROKE / 2, rail - LETTER_HEIGHT - 11)
  draw.rect(x + 2 * RADIUS - 2, rail, right - x - 2 * RADIUS + 2, 3, colors.accent)
  for sleeper = left, right - 4, 12 do
    draw.rect(sleeper, rail + 3, 5, 3, draw.alpha(colors.accent, 0.55))
  end
  local tagline = locale.find("data-menu-tagline") or data.menu.menu.tagline
  text.line(tagline, left, rail + 12, right - left + 16, { size = 16, color = colors.muted })
end

return logo
