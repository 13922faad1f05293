-- The buttons that more than one screen has. Each takes the next place in a column.

local layout = require("lib.layout")
local mode = require("mode")
local records = require("records")
local style = require("screens.style")
local ui = require("lib.ui")

local buttons = {}

local has_copied = false

---@alias Column fun(height: number): number, number, number, number

--- Takes the next place in a column, and divides it for two buttons.
---@param column Column
---@param height number
---@return Column
function buttons.side_by_side(column, height)
  local x, y, width = column(height)
  local row = layout.row(x, y, height, 8)
  return function()
    return row((width - 8) / 2)
  end
end

--- A button that an action's key presses too, wherever the focus is.
---@param label string
---@param action string
---@param column Column
---@param height number
---@param primary? boolean
---@return boolean pressed
function buttons.with_key(label, action, column, height, primary)
  local x, y, width = column(height)
  return ui.button(label, x, y, width, height, { primary = primary, hint = style.key(action) }) or input.pressed(action)
end

---@param column Column
---@param height number
---@param primary? boolean
function buttons.retry(column, height, primary)
  if buttons.with_key(locale.text("retry"), "retry", column, height, primary) then
    mode.again(game.seed())
  end
end

---@param column Column
---@param height number
---@param mode_id? Mode This run's by default.
function buttons.daily_ride(column, height, mode_id)
  if ui.button(locale.text("daily-ride"), column(height)) then
    mode.start(mode_id or mode.id, records.daily_seed())
  end
end

---@param label string
---@param column Column
---@param height number
function buttons.copy_seed(label, column, height)
  local x, y, width = column(height)
  local hint = locale.text(has_copied and "copied" or "copy")
  if ui.button(label, x, y, width, height, { hint = hint, size = 16 }) then
    input.copy(string.format("%d", game.seed()))
    has_copied = true
  end
end

--- Escape presses it, so it is not for the pause screen, where Escape resumes.
---@param column Column
---@param height number
function buttons.quit(column, height)
  if buttons.with_key(locale.text("quit"), "ui_back", column, height) then
    game.quit()
  end
end

return buttons
