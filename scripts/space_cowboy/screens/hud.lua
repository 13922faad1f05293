-- Classic's HUD: the stopwatch, the speed and short notices.

local ghost = require("ghost")
local run = require("run")
local slots = require("lib.hud")
local speedometer = require("screens.speedometer")
local style = require("screens.style")

local tuning = data.space_cowboy.interface

local hud = {}

local PADDING, CLOCK_WIDTH = 16, 222
local BACKING = { radius = 10 }

local notice, notice_until, shave_streak = "", 0, 0

local function draw_time()
  local colors, time, to_beat = style.colors, run.result.time, ghost.duration()
  local width, height = CLOCK_WIDTH + 2 * PADDING, to_beat and 124 or 102
  local x, y = slots.slot("top_left", width, height)
  draw.rect(x, y, width, height, colors.backing, BACKING)
  style.heading(style.clock(time), x + PADDING, y + 2, 52, colors.cream)
  style.label(locale.text("score-now", { score = run.result.score }), x + PADDING, y + 68, 18, colors.gold)
  if to_beat then
    local words = ghost.caption(time < to_beat and style.clock(to_beat) or nil)
    style.label(words, x + PADDING, y + 92, 16, colors.teal, nil, CLOCK_WIDTH)
  end
end

---@param width number
---@param height number
local function draw_hint(width, height)
  local key = style.key
  local keys =
    { left = key("left"), right = key("right"), forward = key("forward"), back = key("back"), pause = key("pause") }
  local text = locale.text(settings.autopilot and "autopilot" or "keys", keys)
  style.pill(text, width / 2, height - 52, 18, style.colors.cream, "center")
end

function hud.draw()
  local width, height = draw.size()
  local time = run.result.time
  draw_time()
  speedometer.draw()
  if time < tuning.hint_seconds then
    draw_hint(width, height)
  end
  if time < notice_until then
    local rise = game.reduced_motion() and 0 or 24 * ((notice_until - time) / tuning.notice_seconds) ^ 4
    style.pill(notice, width / 2, 116 + rise, 28, style.colors.gold, "center")
  end
end

events.on("space_cowboy.close_shave", function()
  shave_streak = run.result.time < notice_until + tuning.notice_seconds and shave_streak + 1 or 1
  notice = locale.text("close-shave", { streak = shave_streak })
  notice_until = run.result.time + tuning.notice_seconds
end)

return hud
