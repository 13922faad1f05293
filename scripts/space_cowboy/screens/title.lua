-- The title screen, for a run that Moonrail's menu began.

local best_scores = require("screens.best_scores")
local layout = require("lib.layout")
local records = require("records")
local run = require("run")
local style = require("screens.style")
local ui = require("lib.ui")

local title = {}

local LEFT, WIDTH, PADDING = 72, 380, 24

function title.draw()
  local _, height = draw.size()
  local top = (height - 720) / 2
  style.heading("SpaceCowboy", LEFT, top + 56, 88, style.colors.gold)
  style.label("Every gate makes you faster. Ride as long as you can.", LEFT + 4, top + 178, 22, style.colors.cream)

  ui.panel(LEFT, top + 250, WIDTH, 232 + best_scores.height())
  local column = layout.column(LEFT + PADDING, top + 250 + PADDING, WIDTH - 2 * PADDING, 10)
  local x, y, width, button_height = column(52)
  if ui.button("Ride", x, y, width, button_height, { primary = true, hint = "Enter" }) then
    run.begin()
  end
  if ui.button("Daily ride", column(44)) then
    game.restart({ seed = records.daily_seed() })
  end
  if ui.button("Quit", column(44)) or ui.back() then
    game.quit()
  end
  x, y = column(0)
  best_scores.draw(x, y + 14, width)
end

return title
