-- The title screen, for a run that Moonrail's menu began.

local best_scores = require("screens.best_scores")
local buttons = require("screens.buttons")
local layout = require("lib.layout")
local run = require("run")
local style = require("screens.style")
local ui = require("lib.ui")

local title = {}

local LEFT, WIDTH, PADDING = 72, 380, 24

function title.draw()
  local _, height = draw.size()
  local top = (height - 720) / 2
  style.heading("SpaceCowboy", LEFT, top + 56, 88, style.colors.gold)
  style.label(locale.text("motto"), LEFT + 4, top + 178, 22, style.colors.cream)

  ui.panel(LEFT, top + 250, WIDTH, 232 + best_scores.height())
  local column = layout.column(LEFT + PADDING, top + 250 + PADDING, WIDTH - 2 * PADDING, 10)
  local x, y, width, button_height = column(52)
  if ui.button(locale.text("ride"), x, y, width, button_height, { primary = true }) then
    run.begin()
  end
  buttons.daily_ride(column, 44)
  buttons.quit(column, 44)
  x, y = column(0)
  best_scores.draw(x, y + 14, width)
end

return title
