local base = require("widgets.base")
local feel = require("widgets.feel")
local focus = require("widgets.focus")
local paint = require("widgets.paint")
local strokes = require("widgets.strokes")
local theme = require("widgets.theme")

local HINT_SIZE, HINT_HEIGHT, HINT_MARGIN = 13, 20, 8

--- Draws a key cap at the right end, and returns the width that it takes.
---@param widget Widget
---@param hint string
---@param color Color
---@return number
local function key_cap(widget, hint, color)
  local width = math.max(HINT_HEIGHT, draw.measure(hint, { size = HINT_SIZE, font = theme.font }) + 10)
  local x, y = widget.x + widget.width - width - HINT_MARGIN, widget.y + (widget.height - HINT_HEIGHT) / 2
  strokes.rect(widget, x, y, width, HINT_HEIGHT, draw.alpha(paint.ink(widget, color), 0.14), { radius = 4 })
  local style = { size = HINT_SIZE, align = "center", color = draw.alpha(color, 0.8) }
  paint.label(widget, hint, x + width / 2, width, style)
  return width + HINT_MARGIN
end

---@alias ButtonKind "primary"|"selected"|"plain"

---@param widget Widget
---@param options WidgetOptions
---@return ButtonKind
local function kind_of(widget, options)
  -- The accent says "Enter presses this", so a primary button gives it up while another widget has the focus.
  local has_rival = focus.widget ~= nil and focus.widget ~= widget
  if options.primary and not options.disabled and not has_rival then
    return "primary"
  end
  return options.selected and "selected" or "plain"
end

--- Draws the background, and returns a colour that can be read on it.
---@param widget Widget
---@param kind ButtonKind
---@return Color
local function background(widget, kind)
  local x, y, width, height = widget.x, widget.y, widget.width, widget.height
  if kind == "primary" then
    strokes.rect(widget, x, y, width, height, draw.alpha(theme.accent, 0.5), { radius = theme.radius })
    paint.plate(widget, theme.accent, theme.text)
    return paint.on_accent()
  elseif kind == "selected" then
    paint.plate(widget, draw.mix(paint.shade(0.05), theme.accent, 0.3))
    strokes.rect(widget, x, y, width, height, draw.alpha(theme.accent, 0.7), { radius = theme.radius, outline = 1 })
  else
    paint.plate(widget)
  end
  return theme.text
end

---@param widget Widget
---@param kind ButtonKind
---@param label string
---@param hint string?
---@param size number?
---@param align ("left"|"center")?
local function paint_button(widget, kind, label, hint, size, align)
  local x, width = widget.x, widget.width
  local color = background(widget, kind)
  local taken = hint and key_cap(widget, hint, color) or 0
  local style = { size = size, color = color, align = align or "center" }
  if align == "left" then
    paint.label(widget, label, x + theme.padding + 4 * widget.glow, width - taken - 2 * theme.padding, style)
  else
    -- The label stays in the middle of the whole button for as long as the key cap leaves it room.
    local room = width - taken - HINT_MARGIN
    local label_width = draw.measure(label, { size = size or theme.size, font = theme.font })
    local middle = label_width + 2 * (taken + HINT_MARGIN) <= width and width / 2 or (width - taken) / 2
    paint.label(widget, label, x + middle, room, style)
  end
end

---@param label string
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? WidgetOptions
---@return boolean clicked
local function button(label, x, y, width, height, options)
  options = options or {}
  local widget, clicked = base.place(label, x, y, width, height, options)
  strokes.draw(widget, paint_button, kind_of(widget, options), label, options.hint, options.size, options.align)
  if clicked then
    feel.click()
  end
  return clicked
end

return button
