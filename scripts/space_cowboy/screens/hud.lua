-- The stopwatch, the speed, the way to the next gate, and short notices.

local ghost = require("ghost")
local run = require("run")
local slots = require("lib.hud")
local style = require("screens.style")
local track = require("track")

local tuning = data.space_cowboy.interface

local hud = {}

local PADDING, GAUGE_WIDTH, CLOCK_WIDTH = 16, 190, 222
local BACKING = { radius = 10 }

local notice, notice_until, shave_streak = "", 0, 0
local gain, gain_until, last_speed = "", 0, 0

local function draw_speed()
  local x, y = slots.slot("top_right", GAUGE_WIDTH + 2 * PADDING, 112)
  local colors, left, right = style.colors, x + PADDING, x + PADDING + GAUGE_WIDTH
  local boosted = run.result.time < gain_until
  draw.rect(x, y, GAUGE_WIDTH + 2 * PADDING, 112, colors.backing, BACKING)
  local speed = string.format("%d", math.round(run.speed()))
  style.heading(speed, right - 46, y + 2, 52, boosted and colors.teal or colors.cream, "right")
  style.label(locale.text("speed-unit"), right, y + 30, 22, colors.cream, "right", 44)

  local section = track.section(track.crossed + 1)
  local share = math.clamp((track.travelled - section.start) / section.length, 0, 1)
  draw.rect(left, y + 70, GAUGE_WIDTH, 6, colors.shadow)
  draw.rect(left, y + 70, GAUGE_WIDTH * share, 6, colors.teal)
  style.label(locale.text("gate", { number = section.index }), right, y + 82, 16, colors.cream, "right", 105)
  if boosted then
    style.label(gain, left, y + 82, 16, colors.teal, nil, 80)
  end
end

local function draw_time()
  local colors, time, to_beat = style.colors, run.result.time, ghost.duration()
  local width, height = CLOCK_WIDTH + 2 * PADDING, to_beat and 124 or 102
  local x, y = slots.slot("top_left", width, height)
  draw.rect(x, y, width, height, colors.backing, BACKING)
  style.heading(style.clock(time), x + PADDING, y + 2, 52, colors.cream)
  style.label(locale.text("score-now", { score = run.result.score }), x + PADDING, y + 68, 18, colors.gold)
  if to_beat then
    local words = locale.text(time < to_beat and "ghost" or "ghost-outridden", { time = style.clock(to_beat) })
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
  local half = draw.measure(text, { size = 18 }) / 2 + 24
  draw.rect(width / 2 - half, height - 56, 2 * half, 38, tuning.theme.panel, { radius = 19 })
  style.label(text, width / 2, height - 48, 18, style.colors.cream, "center")
end

function hud.draw()
  local width, height = draw.size()
  local time = run.result.time
  draw_time()
  draw_speed()
  if time < tuning.hint_seconds then
    draw_hint(width, height)
  end
  if time < notice_until then
    local rise = game.reduced_motion() and 0 or 24 * ((notice_until - time) / tuning.notice_seconds) ^ 4
    style.heading(notice, width / 2, 116 + rise, 32, style.colors.gold, "center")
  end
end

events.on("space_cowboy.started", function()
  last_speed = track.speed()
end)

events.on("space_cowboy.section", function(_, speed)
  gain = locale.text("speed", { speed = string.format("%+g", speed - last_speed) })
  gain_until = run.result.time + tuning.notice_seconds
  last_speed = speed
end)

events.on("space_cowboy.close_shave", function()
  shave_streak = run.result.time < notice_until + tuning.notice_seconds and shave_streak + 1 or 1
  notice = locale.text("close-shave", { streak = shave_streak })
  notice_until = run.result.time + tuning.notice_seconds
end)

return hud
