-- The stopwatch, the speed, the way to the next gate, and short notices.

local ghost = require("ghost")
local run = require("run")
local style = require("screens.style")
local track = require("track")

local tuning = data.space_cowboy.interface

local hud = {}

local MARGIN, GAUGE_WIDTH = 36, 190
local BACKING = { radius = 10 }
local KEYS_HINT = "%s / %s  strafe      %s / %s  thrust      %s  pause"

local notice, notice_until, shave_streak = "", 0, 0
local gain, gain_until, last_speed = "", 0, 0

---@param width number
local function draw_speed(width)
  local colors, right = style.colors, width - MARGIN
  local boosted = run.result.time < gain_until
  draw.rect(right - GAUGE_WIDTH - 16, 16, GAUGE_WIDTH + 32, 112, colors.backing, BACKING)
  style.heading(
    string.format("%d", math.round(run.speed())),
    right - 46,
    18,
    52,
    boosted and colors.teal or colors.cream,
    "right"
  )
  style.label("m/s", right, 46, 22, colors.cream, "right")

  local section = track.section(track.crossed + 1)
  local share = math.clamp((track.travelled - section.start) / section.length, 0, 1)
  draw.rect(right - GAUGE_WIDTH, 86, GAUGE_WIDTH, 6, colors.shadow)
  draw.rect(right - GAUGE_WIDTH, 86, GAUGE_WIDTH * share, 6, colors.teal)
  style.label("GATE " .. section.index, right, 98, 16, colors.cream, "right")
  if boosted then
    style.label(gain, right - GAUGE_WIDTH, 98, 16, colors.teal)
  end
end

local function draw_time()
  local colors, time, to_beat = style.colors, run.result.time, ghost.duration()
  draw.rect(MARGIN - 16, 16, 254, to_beat and 124 or 102, colors.backing, BACKING)
  style.heading(style.clock(time), MARGIN, 18, 52, colors.cream)
  style.label("SCORE " .. run.result.score, MARGIN, 84, 18, colors.gold)
  if to_beat then
    style.label(time < to_beat and "GHOST " .. style.clock(to_beat) or "GHOST OUTRIDDEN", MARGIN, 108, 16, colors.teal)
  end
end

---@param width number
---@param height number
local function draw_hint(width, height)
  local key = style.key
  local keys = string.format(KEYS_HINT, key("left"), key("right"), key("forward"), key("back"), key("pause"))
  local text = settings.autopilot and "Autopilot" or keys
  local half = draw.measure(text, { size = 18 }) / 2 + 24
  draw.rect(width / 2 - half, height - 56, 2 * half, 38, tuning.theme.panel, { radius = 19 })
  style.label(text, width / 2, height - 48, 18, style.colors.cream, "center")
end

function hud.draw()
  local width, height = draw.size()
  local time = run.result.time
  draw_time()
  draw_speed(width)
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
  gain, gain_until = string.format("%+g m/s", speed - last_speed), run.result.time + tuning.notice_seconds
  last_speed = speed
end)

events.on("space_cowboy.close_shave", function()
  shave_streak = run.result.time < notice_until + tuning.notice_seconds and shave_streak + 1 or 1
  notice = shave_streak > 1 and "Close shave x" .. shave_streak or "Close shave!"
  notice_until = run.result.time + tuning.notice_seconds
end)

return hud
