-- The buttons that more than one screen has. Each takes the next place in a column.

local records = require("records")
local style = require("screens.style")
local ui = require("lib.ui")

local buttons = {}

---@alias Column fun(height: number): number, number, number, number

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
    game.restart({ seed = game.seed() })
  end
end

---@param column Column
---@param height number
function buttons.daily_ride(column, height)
  if ui.button(locale.text("daily-ride"), column(height)) then
    game.restart({ seed = records.daily_seed() })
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
