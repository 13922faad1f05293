-- What every widget starts from: its place, its highlight and whether it was clicked.

local feel = require("widgets.feel")
local focus = require("widgets.focus")

---@class WidgetOptions
---@field id? string By default, its label.
---@field disabled? boolean
---@field focusable? boolean False leaves it to the pointer.
---@field size? number Of its label.
---@field selected? boolean Button: shows it as the chosen one.
---@field primary? boolean Button: fills it with the accent colour, unless another widget has the focus.
---@field hint? string Button: a key to show on it.
---@field align? "left"|"center" Button: where its label is.
---@field min? number Slider: 0 by default.
---@field max? number Slider: 1 by default.
---@field step? number Slider: a hundredth of the range by default.
---@field format? string Slider: how `string.format` shows the value.
---@field choices? any[] Choice: the values.
---@field labels? string[] Choice: what to show for each of the values.
---@field placeholder? string Text field: shown while it is empty.
---@field max_length? integer Text field: in letters.
---@field autofocus? boolean Text field: takes the keys as soon as it appears.

local base = {}

local OPTIONS = string.split(
  "id disabled focusable size selected primary hint align min max step format choices labels "
    .. "placeholder max_length autofocus",
  " "
)

local IS_OPTION = {}
for _, name in ipairs(OPTIONS) do
  IS_OPTION[name] = true
end

--- Call it straight from the function that a game calls, so that an error names the game's line.
---@param label string
---@param x number
---@param y number
---@param width number
---@param height number
---@param options WidgetOptions
---@return Widget widget
---@return boolean activated By a click or by Enter.
function base.place(label, x, y, width, height, options)
  if type(label) ~= "string" or type(height) ~= "number" then
    error("ui: expected a label, then any value that the widget edits, then x, y, width and height", 3)
  end
  for name in pairs(options) do
    if not IS_OPTION[name] then
      error(string.format('ui: unknown option "%s" (expected %s)', tostring(name), table.concat(OPTIONS, ", ")), 3)
    end
  end
  focus.sync()
  local enabled = not options.disabled
  local id = options.id and tostring(options.id) or focus.scope .. label
  local widget = focus.add(id, x, y, width, height, enabled and options.focusable ~= false)
  local hovered, focused = focus.hovered == widget, focus.widget == widget
  widget.disabled = not enabled
  widget.clicked = enabled and hovered and not focus.capturing and input.pressed("ui_click")
  local accepted = enabled and focused and widget.age > 1 and not focus.typing and input.pressed("ui_accept")
  local lit = enabled and (focused or hovered and not widget.focusable)
  widget.glow = feel.ease(widget.glow, lit and 1 or 0)
  widget.flash = (widget.clicked or accepted) and 1 or feel.ease(widget.flash, 0)
  return widget, widget.clicked or accepted
end

--- -1, 0 or 1, from the left and right keys, which this widget then keeps while it has the focus.
---@param widget Widget
---@return integer
function base.nudge(widget)
  widget.sideways = true
  if focus.widget ~= widget or widget.disabled then
    return 0
  end
  return (input.repeated("ui_right") and 1 or 0) - (input.repeated("ui_left") and 1 or 0)
end

--- Whether a drag that began on the widget goes on.
---@param widget Widget
---@param begins boolean
---@return boolean
function base.drag(widget, begins)
  focus.held = begins and widget or focus.held
  return focus.held == widget
end

return base
