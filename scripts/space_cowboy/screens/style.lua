-- The lettering that all screens share.

local lib_text = require("lib.text")

local tuning = data.space_cowboy.interface

local style = { colors = tuning.colors }

-- One table serves every call, so that the HUD makes no garbage.
local options, pill_style = {}, {}

--- Small text in the plain font. It shrinks to fit `width`, if that is given.
---@param text string
---@param x number
---@param y number
---@param size number
---@param color Color
---@param align? "left"|"center"|"right"
---@param width? number
function style.label(text, x, y, size, color, align, width)
  options.font, options.size, options.color, options.align = nil, size, color, align
  if width then
    lib_text.line(text, x, y, width, options)
  else
    draw.text(text, x, y, options)
  end
end

--- Saloon lettering, with a shadow.
---@param text string
---@param x number
---@param y number
---@param size number
---@param color Color
---@param align? "left"|"center"|"right"
---@param width? number
function style.heading(text, x, y, size, color, align, width)
  options.font, options.size, options.color, options.align = tuning.font, size, tuning.colors.shadow, align
  if width then
    text, options.size = lib_text.shrink(text, width, options)
  end
  draw.text(text, x + size / 24, y + size / 16, options)
  options.color = color
  draw.text(text, x, y, options)
end

--- A line on a dark backing of its own, which keeps it readable against anything.
---@param text string
---@param x number
---@param y number
---@param size number
---@param color Color
---@param align "left"|"center"
function style.pill(text, x, y, size, color, align)
  options.font, options.size, options.color, options.align = nil, size, color, nil
  local width, height = lib_text.width(text, size), 1.6 * size
  local left = align == "center" and x - width / 2 or x
  pill_style.radius = height / 2
  draw.rect(left - 0.8 * size, y, width + 1.6 * size, height, tuning.colors.plate, pill_style)
  draw.text(text, left, y + 0.17 * size, options)
end

--- Such as 1:07.25.
---@param seconds number
---@return string
function style.clock(seconds)
  local hundredths = math.round(seconds * 100)
  return string.format(
    "%d:%02d.%02d",
    math.floor(hundredths / 6000),
    math.floor(hundredths / 100) % 60,
    hundredths % 100
  )
end

---@param speed number
---@return string
function style.speed(speed)
  return locale.text("speed", { speed = math.round(speed) })
end

--- The first key of an action, for a hint.
---@param action string
---@return string
function style.key(action)
  return lib_text.key(input.keys(action)[1]) or "?"
end

return style
