-- The pieces that widgets are drawn from.

local strokes = require("widgets.strokes")
local text = require("text")
local theme = require("widgets.theme")

local paint = {}

--- A solid colour between the panel's (0) and the text's (1), so that light themes work as well as dark ones.
---@param amount number
---@return string
function paint.shade(amount)
  local red, green, blue = draw.channels(theme.panel)
  return draw.mix(vec(red, green, blue), theme.text, amount)
end

--- A colour that can be read on the accent.
---@return string
function paint.on_accent()
  local red, green, blue = draw.channels(theme.accent)
  return 0.3 * red + 0.6 * green + 0.1 * blue > 0.5 and "#17131c" or "#ffffff"
end

---@param widget Widget
---@param color? Color The text's by default.
---@return string
function paint.ink(widget, color)
  return draw.alpha(color or theme.text, widget.disabled and theme.disabled_opacity or 0.86 + 0.14 * widget.glow)
end

--- A widget's background, which turns opaque and gains a rim as it is highlighted.
---@param widget Widget
---@param fill? Color
---@param rim? Color
function paint.plate(widget, fill, rim)
  local x, y, width, height, glow = widget.x, widget.y, widget.width, widget.height, widget.glow
  local opacity = widget.disabled and theme.disabled_opacity or math.lerp(theme.idle_opacity, 1, glow)
  local color = draw.mix(fill or paint.shade(0.09 + 0.07 * glow), theme.text, 0.25 * widget.flash)
  local edge = draw.mix(draw.alpha(theme.text, 0.1), rim or theme.accent, glow)
  strokes.rect(widget, x, y, width, height, draw.alpha(color, opacity), { radius = theme.radius })
  strokes.rect(widget, x, y, width, height, edge, { radius = theme.radius, outline = 1 + glow })
end

--- One line in the middle of a widget's height, no wider than `room`.
---@param widget Widget
---@param words string
---@param x number
---@param room number
---@param style {size: number?, align: string?, color: Color?}
function paint.label(widget, words, x, room, style)
  ---@type TextStyle
  local look = { size = style.size or theme.size, font = theme.font, color = paint.ink(widget, style.color) }
  look.align = style.align
  words, look.size = text.shrink(words, room, look)
  strokes.text(widget, words, x, widget.y + (widget.height - look.size * 1.25) / 2, look)
end

--- An arrowhead that points left (-1) or right (1).
---@param x number
---@param y number
---@param direction integer
---@param color Color
function paint.arrow(x, y, direction, color)
  draw.polygon({ vec(x + 4 * direction, y), vec(x - 3 * direction, y - 6), vec(x - 3 * direction, y + 6) }, color)
end

return paint
