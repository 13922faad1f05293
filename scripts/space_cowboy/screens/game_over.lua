-- Classic's game-over screen. It stands to one side, so that the wreck stays in view.

local best_scores = require("screens.best_scores")
local buttons = require("screens.buttons")
local collisions = require("collisions")
local ending = require("screens.ending")
local hud = require("lib.hud")
local layout = require("lib.layout")
local run = require("run")
local style = require("screens.style")
local ui = require("lib.ui")

local game_over = {}

local WIDTH, PADDING, MARGIN = 420, 28, 48

---@param x number
---@param y number
---@param width number
local function draw_summary(x, y, width)
  local colors, result, middle = style.colors, run.result, x + width / 2
  style.heading(locale.text("game-over"), middle, y, 36, colors.cream, "center", width)
  style.label(locale.text("score"), middle, y + 52, 14, colors.dim, "center")
  style.heading(tostring(result.score), middle, y + 64, 68, colors.gold, "center")
  style.label(ending.verdict(), middle, y + 148, 18, colors.teal, "center", width)
  local figures = {
    { locale.text("time"), style.clock(result.time) },
    { locale.text("peak-speed"), style.speed(result.peak_speed) },
    { locale.text("close-shaves"), tostring(collisions.close_shaves) },
  }
  for index, figure in ipairs(figures) do
    local centre = x + width * (index - 0.5) / #figures
    style.label(figure[1], centre, y + 186, 14, colors.dim, "center", width / #figures - 6)
    style.label(figure[2], centre, y + 204, 24, colors.cream, "center")
  end
end

---@param column Column
local function draw_buttons(column)
  ending.retry_and_new_track(column)
  buttons.daily_ride(column, 36)
  buttons.quit(column, 36)
end

function game_over.draw()
  local width, height = draw.size()
  local fresh = ending.flash()
  local panel_height, inner = 516 + best_scores.height(), WIDTH - 2 * PADDING
  local left, top = width - WIDTH - MARGIN + MARGIN * fresh ^ 2, (height - panel_height) / 2
  hud.reserve_sides(0, WIDTH + MARGIN)
  ui.panel(left, top, WIDTH, panel_height)
  draw_summary(left + PADDING, top + 16, inner)
  draw_buttons(layout.column(left + PADDING, top + 268, inner, 8))
  best_scores.draw(left + PADDING, top + 466, inner)
  buttons.copy_seed(ending.seed(), layout.column(left + PADDING, top + panel_height - 44, inner), 32)
end

return game_over
