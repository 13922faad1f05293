-- Frontier's HUD: the score and its multiplier, the fuel, and the bounties as a ride begins or pauses.

local board = require("frontier.screens.board")
local boost = require("frontier.boost")
local ghost = require("ghost")
local goals = require("frontier.goals")
local multiplier = require("frontier.multiplier")
local notices = require("frontier.screens.notices")
local pod = require("pod")
local run = require("run")
local slots = require("lib.hud")
local speedometer = require("screens.speedometer")
local style = require("screens.style")
local texts = require("screens.texts")

local tuning = data.space_cowboy.frontier.interface

local hud = {}

local PADDING, SCORE_WIDTH, FUEL_WIDTH_PER_SECOND = 16, 300, 60
local BACKING, ROUND = { radius = 10 }, { radius = 7 }

---@type table<string, string> What each bounty asks for.
local tasks = {}

---@param x number
---@param y number
local function draw_race(x, y)
  local position = ghost.locate()
  local ahead = position and math.round(pod.position.z - position.z)
  local words = ghost.caption(ahead and texts.steady("metres", "metres", string.format("%+d", ahead)))
  style.label(words, x, y, 16, style.colors.teal, nil, SCORE_WIDTH - 2 * PADDING)
end

local function draw_score()
  local colors, has_ghost = style.colors, ghost.duration() ~= nil
  local height = has_ghost and 134 or 112
  local x, y = slots.slot("top_left", SCORE_WIDTH, height)
  local left, right, value = x + PADDING, x + SCORE_WIDTH - PADDING, multiplier.value()
  draw.rect(x, y, SCORE_WIDTH, height, colors.backing, BACKING)
  style.heading(tostring(run.result.score), left, y + 2, 52, colors.cream)
  style.label(style.clock(run.result.time), left, y + 82, 16, colors.cream)
  draw.rect(left, y + 70, 200, 6, colors.groove)
  draw.rect(left, y + 70, 200 * (multiplier.charge - value), 6, colors.gold)
  style.heading("x" .. value, right, y + 60, 34, value > 1 and colors.gold or colors.dim, "right")
  if has_ghost then
    draw_race(left, y + 104)
  end
end

local function draw_fuel()
  local width, height = draw.size()
  local full = boost.capacity() * FUEL_WIDTH_PER_SECOND
  local x, y = (width - full) / 2, height - 36
  local color = boost.is_on and style.colors.cream or boost.is_ready() and tuning.fuel_color or style.colors.dim
  draw.rect(x - 84, y - 9, full + 96, 32, style.colors.plate, BACKING)
  style.label(texts.steady("boost"), x - 42, y - 2, 14, color, "center", 72)
  draw.rect(x, y, full, 14, style.colors.groove, ROUND)
  if boost.fuel > 0.05 then
    draw.rect(x, y, math.min(full, boost.fuel * FUEL_WIDTH_PER_SECOND), 14, color, ROUND)
  end
end

local function draw_goals()
  local x, y = slots.slot("top_right", board.WIDTH, #goals.list * board.ROW_HEIGHT + PADDING)
  draw.rect(x, y, board.WIDTH, #goals.list * board.ROW_HEIGHT + PADDING, style.colors.shadow, BACKING)
  for place, goal in ipairs(goals.list) do
    if data.space_cowboy.bounties[goal.id] then
      tasks[goal.id] = tasks[goal.id] or board.describe(goal.id)
      local top = y + 10 + (place - 1) * board.ROW_HEIGHT
      board.draw_goal(goal, tasks[goal.id], x + PADDING, top, board.WIDTH - 2 * PADDING)
    end
  end
end

function hud.draw()
  draw_score()
  speedometer.draw()
  draw_fuel()
  if goals.list[1] and (run.paused or run.result.time < tuning.bounties_seconds) and run.counts() then
    draw_goals()
  end
  if not run.paused then
    notices.draw()
  end
end

events.on("reload", function()
  tasks = {}
end)

return hud
