-- The four small buttons that both the title screen and Frontier's game-over screen have.

local buttons = require("screens.buttons")
local garage = require("frontier.screens.garage")
local pages = require("screens.pages")
local seed = require("screens.seed")
local ui = require("lib.ui")

local small_buttons = {}

---@param column Column
---@param height number Of each of the two rows.
function small_buttons.draw(column, height)
  local pair = buttons.side_by_side(column, height)
  buttons.daily_ride(pair, height, "frontier")
  if ui.button(locale.text("ride-a-seed"), pair(height)) then
    pages.open(seed)
  end
  pair = buttons.side_by_side(column, height)
  if ui.button(locale.text("garage"), pair(height)) then
    pages.open(garage)
  end
  buttons.quit(pair, height)
end

return small_buttons
