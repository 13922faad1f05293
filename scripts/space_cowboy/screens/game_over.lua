-- The game-over screen. It stands to one side, so that the wreck stays in view.

local best_scores = require("screens.best_scores")
local buttons = require("screens.buttons")
local collisions = require("collisions")
local layout = require("lib.layout")
local records = require("records")
local run = require("run")
local style = require("screens.style")
local ui = require("lib.ui")

local tuning = data.space_cowboy.interface

local game_over = {}

local WIDTH, PADDING, MARGIN = 420, 28, 48

local crashed_at, still_steering = 0, true

---@return string
local function verdict()
  local best = records.best()
  if run.assisted then
    return locale.text("no-record-autopilot")
  elseif records.place_of_run(best) == 1 then
    return locale.text("new-best")
  elseif not store.keeps_records() then
    return locale.text("no-record-edited")
  elseif best[1] and best[1].score == run.result.score then
    return locale.text("level-with-best")
  end
  return best[1] and locale.text("short-of-best", { points = best[1].score - run.result.score }) or ""
end

---@param x number
---@param y number
---@param width number
local function draw_summary(x, y, width)
  local colors, result, middle = style.colors, run.result, x + width / 2
  style.heading(locale.text("game-over"), middle, y, 36, colors.cream, "center", width)
  style.label(locale.text("score"), middle, y + 52, 14, colors.dim, "center")
  style.heading(tostring(result.score), middle, y + 64, 68, colors.gold, "center")
  style.label(verdict(), middle, y + 148, 18, colors.teal, "center", width)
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
  -- An arrow that was held into the crash must not walk the focus away from Retry.
  still_steering = still_steering and (input.down("forward") or input.down("back"))
  if still_steering then
    ui.focus(locale.text("retry"))
  end
  buttons.retry(column, 46, true)
  if buttons.with_key(locale.text("new-track"), "new_track", column, 36) then
    game.restart()
  end
  buttons.daily_ride(column, 36)
  buttons.quit(column, 36)
end

function game_over.draw()
  local width, height = draw.size()
  local fresh = game.reduced_motion() and 0 or math.max(0, 1 - (game.time() - crashed_at) / tuning.flash_seconds)
  if fresh > 0 then
    draw.rect(0, 0, width, height, draw.alpha(style.colors.cream, 0.6 * fresh))
  end

  local panel_height, inner = 516 + best_scores.height(), WIDTH - 2 * PADDING
  local left, top = width - WIDTH - MARGIN + MARGIN * fresh ^ 2, (height - panel_height) / 2
  ui.panel(left, top, WIDTH, panel_height)
  draw_summary(left + PADDING, top + 16, inner)
  draw_buttons(layout.column(left + PADDING, top + 268, inner, 8))
  best_scores.draw(left + PADDING, top + 466, inner)
  local is_daily = game.seed() == records.daily_seed()
  local seed = locale.text(is_daily and "daily-seed" or "seed", { seed = string.format("%d", game.seed()) })
  style.label(seed, left + WIDTH / 2, top + panel_height - 36, 16, style.colors.dim, "center")
end

events.on("space_cowboy.crashed", function()
  crashed_at = game.time()
end)

return game_over
