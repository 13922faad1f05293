-- The speed, with the pod's own thrust and boost, and the way to the next gate.

local run = require("run")
local slots = require("lib.hud")
local style = require("screens.style")
local texts = require("screens.texts")
local track = require("track")

local tuning = data.space_cowboy.interface

local speedometer = {}

local PADDING, GAUGE_WIDTH = 16, 190
local BACKING = { radius = 10 }

local gain, gain_until, last_speed = "", 0, 0

function speedometer.draw()
  local x, y = slots.slot("top_right", GAUGE_WIDTH + 2 * PADDING, 112)
  local colors, left, right = style.colors, x + PADDING, x + PADDING + GAUGE_WIDTH
  local has_gained = run.result.time < gain_until
  draw.rect(x, y, GAUGE_WIDTH + 2 * PADDING, 112, colors.backing, BACKING)
  local speed = string.format("%d", math.round(run.speed()))
  style.heading(speed, right - 46, y + 2, 52, (has_gained or track.surge > 0) and colors.teal or colors.cream, "right")
  style.label(texts.steady("speed-unit"), right, y + 30, 22, colors.cream, "right", 44)

  local section = track.section(track.crossed + 1)
  local share = math.clamp((track.travelled - section.start) / section.length, 0, 1)
  draw.rect(left, y + 70, GAUGE_WIDTH, 6, colors.shadow)
  draw.rect(left, y + 70, GAUGE_WIDTH * share, 6, colors.teal)
  style.label(texts.steady("gate", "number", section.index), right, y + 82, 16, colors.cream, "right", 105)
  if has_gained then
    style.label(gain, left, y + 82, 16, colors.teal, nil, 80)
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

return speedometer
