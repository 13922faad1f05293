-- Widgets with a label on the left and a value on the right.

local base = require("widgets.base")
local feel = require("widgets.feel")
local paint = require("widgets.paint")
local theme = require("widgets.theme")

local controls = {}

local SWITCH_WIDTH, SWITCH_HEIGHT = 44, 24
local FIGURE_WIDTH, KNOB_RADIUS, ARROW_WIDTH = 56, 8, 24

--- Draws the plate and the label, and returns the left and right ends of the room for the value.
---@param widget Widget
---@param label string
---@param value_width number
---@param options WidgetOptions
---@return number left
---@return number right
local function labelled(widget, label, value_width, options)
  local left, right = widget.x + theme.padding, widget.x + widget.width - theme.padding
  paint.plate(widget)
  if label == "" then
    return left, right
  end
  paint.label(widget, label, left, right - value_width - left - KNOB_RADIUS, { size = options.size })
  return right - value_width, right
end

---@param label string
---@param value boolean
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? WidgetOptions
---@return boolean
function controls.toggle(label, value, x, y, width, height, options)
  options = options or {}
  local widget, activated = base.place(label, x, y, width, height, options)
  if activated then
    value = not value
    feel.click(value and 1.15 or 0.85)
  end
  local target = value and 1 or 0
  widget.slide = feel.ease(widget.slide or target, target)

  local _, right = labelled(widget, label, SWITCH_WIDTH, options)
  local left, middle, radius = right - SWITCH_WIDTH, y + height / 2, SWITCH_HEIGHT / 2
  local track = paint.ink(widget, draw.mix(paint.shade(0.3), theme.accent, widget.slide))
  local knob = paint.ink(widget, draw.mix(paint.shade(0.8), paint.on_accent(), widget.slide))
  draw.rect(left, middle - radius, SWITCH_WIDTH, SWITCH_HEIGHT, track, { radius = radius })
  draw.circle(math.lerp(left + radius, right - radius, widget.slide), middle, KNOB_RADIUS, knob)
  return value
end

--- The nearest step, without the stray digits that adding tenths leaves.
---@param value number
---@param low number
---@param high number
---@param step number
---@return number
local function snap(value, low, high, step)
  local stepped = tonumber(string.format("%.12g", low + math.round((value - low) / step) * step)) or low
  return math.clamp(math.abs(stepped) < step * 1e-9 and 0 or stepped, low, high)
end

---@param label string
---@param value number
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? WidgetOptions
---@return number
function controls.slider(label, value, x, y, width, height, options)
  options = options or {}
  local widget = base.place(label, x, y, width, height, options)
  local low, high = options.min or 0, options.max or 1
  local left, right = labelled(widget, label, width * 0.55 - theme.padding, options)
  local track_end, pointer, before = right - FIGURE_WIDTH - KNOB_RADIUS, input.pointer().x, value
  if high > low then
    local step = options.step and options.step > 0 and options.step or (high - low) / 100
    local nudge = base.nudge(widget)
    if
      base.drag(widget, widget.clicked and math.abs(pointer - math.clamp(pointer, left, track_end)) <= KNOB_RADIUS)
    then
      value = snap(math.map(pointer, left, track_end, low, high), low, high, step)
    elseif nudge ~= 0 then
      value = snap(value + nudge * step, low, high, step)
    end
  end
  local share = high > low and math.clamp((value - low) / (high - low), 0, 1) or 0
  if value ~= before then
    feel.move(0.8 + 0.6 * share)
  end
  widget.slide = feel.ease(widget.slide or share, share)

  local knob, middle = math.lerp(left, track_end, widget.slide), y + height / 2
  draw.rect(left, middle - 2, track_end - left, 4, paint.ink(widget, paint.shade(0.3)), { radius = 2 })
  draw.rect(left, middle - 2, knob - left, 4, paint.ink(widget, theme.accent), { radius = 2 })
  draw.circle(knob, middle, KNOB_RADIUS + widget.glow, widget.disabled and paint.shade(0.4) or theme.accent)
  local figure = string.format(options.format or "%g", value)
  paint.label(widget, figure, right, FIGURE_WIDTH - 4, { size = options.size, align = "right" })
  return value
end

---@generic T
---@param label string
---@param value T
---@param x number
---@param y number
---@param width number
---@param height number
---@param options WidgetOptions
---@return T
function controls.choice(label, value, x, y, width, height, options)
  local choices = options and options.choices
  if not choices or #choices == 0 then
    error("ui.choice: expected the option `choices`, with at least one value", 2)
  end
  local widget, activated = base.place(label, x, y, width, height, options)
  local left, right = labelled(widget, label, width * 0.55 - theme.padding, options)
  local middle, pointer, turn = (left + right) / 2, input.pointer().x, base.nudge(widget)
  if activated then
    turn = widget.clicked and math.abs(pointer - left - ARROW_WIDTH / 2) < ARROW_WIDTH and -1 or 1
  end
  if turn ~= 0 then
    value = choices[((table.find(choices, value) or 0) + turn - 1) % #choices + 1]
    feel.click()
  end
  widget.slide = turn ~= 0 and turn or feel.ease(widget.slide or 0, 0)

  local arrows = paint.ink(widget, draw.mix(paint.shade(0.6), theme.accent, widget.glow))
  paint.arrow(left + 4, y + height / 2, -1, arrows)
  paint.arrow(right - 4, y + height / 2, 1, arrows)
  local style = { size = options.size, align = "center" }
  local shown = options.labels and options.labels[table.find(choices, value)] or tostring(value)
  paint.label(widget, shown, middle + 10 * widget.slide, right - left - 2 * ARROW_WIDTH, style)
  return value
end

return controls
