local base = require("widgets.base")
local feel = require("widgets.feel")
local focus = require("widgets.focus")
local paint = require("widgets.paint")
local text = require("text")
local theme = require("widgets.theme")

local KEPT_BY_THE_WINDOW = input.reserved_keys()

---@return string?
local function new_key()
  local enter_is_still_held = input.repeated("ui_accept") and not input.pressed("ui_accept")
  local key = input.typed_keys()[1]
  return not enter_is_still_held and not table.find(KEPT_BY_THE_WINDOW, key) and key or nil
end

--- Shows a key's name and, once clicked, waits for another or for Escape. Backspace, when it is not waiting, clears it.
---@param label string Shown while there is no key.
---@param key string?
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? WidgetOptions
---@return string?
local function key_field(label, key, x, y, width, height, options)
  options = options or {}
  local widget, activated = base.place(label, x, y, width, height, options)
  widget.captures = true
  local pressed = focus.editing == widget and new_key()
  if pressed then
    key, focus.editing = pressed ~= "escape" and pressed or key, nil
    feel.click(1.15)
  elseif activated then
    focus.editing = widget
    feel.click()
  elseif key and focus.widget == widget and not focus.typing and input.pressed("ui_clear") then
    key = nil
    feel.click(0.85)
  end

  local waiting = focus.editing == widget
  local words = waiting and locale.text("press-a-key") or key and text.key_name(key) or label
  local color = waiting and paint.on_accent() or key and theme.text or paint.shade(0.5)
  paint.plate(widget, waiting and theme.accent or nil)
  paint.label(widget, words, x + width / 2, width - 8, { size = options.size, align = "center", color = color })
  return key
end

return key_field
