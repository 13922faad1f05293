-- Immediate-mode widgets for the mouse and the keyboard. Call them in a `draw` handler, in canvas units:
--
--   if ui.button("Play", 100, 100, 240, 48) then … end

local base = require("widgets.base")
local controls = require("widgets.controls")
local feel = require("widgets.feel")
local focus = require("widgets.focus")
local strokes = require("widgets.strokes")
local theme = require("widgets.theme")

local ui = {
  button = require("widgets.button"),
  toggle = controls.toggle,
  slider = controls.slider,
  choice = controls.choice,
  text_field = require("widgets.text_field"),
  key_field = require("widgets.key_field"),
  list = require("widgets.list"),
}

--- A backing for widgets or text. It hides what lies under it from the pointer.
---@param x number
---@param y number
---@param width number
---@param height number
function ui.panel(x, y, width, height)
  focus.add("ui.panel", x, y, width, height, false)
  local radius = theme.radius * 1.5
  draw.rect(x, y, width, height, theme.panel, { radius = radius })
  draw.rect(x, y, width, height, draw.alpha(theme.text, 0.12), { radius = radius, outline = 1 })
end

--- A button that draws nothing, for a look of your own.
---@param id string
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? WidgetOptions
---@return boolean clicked
---@return number glow From 0 to 1, as it becomes highlighted.
function ui.area(id, x, y, width, height, options)
  local widget, clicked = base.place(id, x, y, width, height, options or {})
  if clicked then
    feel.click()
  end
  return clicked, widget.glow
end

--- Whether the pointer is over a widget or a panel that the last tick drew.
---@return boolean
function ui.pointer_is_over()
  focus.sync()
  return focus.hovered ~= nil
end

--- Whether this tick's keys go to a text field or a key field, so that a game should ignore them.
---@return boolean
function ui.is_typing()
  focus.sync()
  return focus.typing
end

--- Whether Escape was pressed in this tick, other than to leave a field.
---@return boolean
function ui.back()
  return input.pressed("ui_back") and not ui.is_typing()
end

--- The id of the widget with the focus and, if that is in a list, the list's id and the row.
---@return string? id
---@return string? list
---@return integer? row
function ui.focused()
  focus.sync()
  local widget = focus.widget
  if widget and widget.list then
    return widget.id, widget.list.id, widget.row
  end
  return widget and widget.id
end

--- Whether the keys or a pad have put the focus on a slider or a choice, which left and right do not move it away from.
---@return boolean
function ui.holds_arrows()
  focus.sync()
  return focus.widget ~= nil and focus.widget.sideways == true and not focus.by_pointer
end

--- Gives the focus to a widget when it is next drawn.
---@param id string
function ui.focus(id)
  focus.wanted = id
end

--- What is left out stays as it is.
---@param changes Theme
function ui.set_theme(changes)
  for name, value in pairs(changes) do
    if name ~= "font" and theme[name] == nil then
      local names = { "font" }
      for known in pairs(data.lib.theme) do
        names[#names + 1] = known
      end
      table.sort(names)
      error(string.format('ui.set_theme: unknown field "%s" (expected %s)', name, table.concat(names, ", ")), 2)
    end
    theme[name] = value
  end
  strokes.forget()
end

return ui
