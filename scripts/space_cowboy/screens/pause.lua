-- The pause screen. It stands to one side, so that the way ahead is in view before the ride goes on.

local buttons = require("screens.buttons")
local layout = require("lib.layout")
local run = require("run")
local style = require("screens.style")
local ui = require("lib.ui")

local pause = {}

local LEFT, WIDTH, HEIGHT, PADDING = 48, 340, 284, 24

function pause.draw()
  local _, top = layout.center(WIDTH, HEIGHT)
  ui.panel(LEFT, top, WIDTH, HEIGHT)
  style.heading(locale.text("paused"), LEFT + WIDTH / 2, top + 20, 44, style.colors.gold, "center", WIDTH - 2 * PADDING)
  local column = layout.column(LEFT + PADDING, top + 100, WIDTH - 2 * PADDING, 10)
  local x, y, width, height = column(52)
  if ui.button(locale.text("resume"), x, y, width, height, { primary = true, hint = style.key("pause") }) then
    run.set_paused(false)
  end
  buttons.retry(column, 44)
  if ui.button(locale.text("quit"), column(44)) then
    game.quit()
  end
end

return pause
