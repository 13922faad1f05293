-- What the HUD says for a moment: a new region, a set piece ahead, points, a bounty and a lesson.
-- Each has a dark backing, so that it can be read against a gate or a white sky.

local board = require("frontier.screens.board")
local lessons = require("frontier.lessons")
local regions = require("regions")
local run = require("run")
local signals = require("frontier.signals")
local slots = require("lib.hud")
local style = require("screens.style")
local texts = require("screens.texts")

local tuning = data.space_cowboy.frontier.interface

local notices = {}

local MOST_POPUPS, POPUP_HEIGHT = 3, 36

---@class Notice
---@field title string
---@field detail string
---@field color Color
---@field since number Seconds into the ride.

---@class Popup: Notice
---@field feat string
---@field points integer
---@field count integer

---@type Notice?, Notice?
local arrival, warning = nil, nil
---@type Notice[]
local toasts = {}
---@type Popup[] Newest first.
local popups = {}

---@param title string
---@param detail string
---@param color Color
---@return Notice
local function notice(title, detail, color)
  return { title = title, detail = detail, color = color, since = run.result.time }
end

--- From 1 as it appears down to 0, for sliding in.
---@param shown Notice
---@return number
local function freshness(shown)
  return game.reduced_motion() and 0 or math.max(0, 1 - (run.result.time - shown.since) / 0.25) ^ 2
end

---@param shown Notice
---@param middle number
---@param size number
local function draw_banner(shown, middle, size)
  local y = 16 - 60 * freshness(shown)
  draw.rect(middle - 230, y, 460, size + 50, style.colors.plate, { radius = 12 })
  style.heading(shown.title, middle, y + 4, size, shown.color, "center", 430)
  style.label(shown.detail, middle, y + size + 18, 18, style.colors.cream, "center", 430)
end

---@param x number
---@param y number
local function draw_popups(x, y)
  while popups[1] and run.result.time - popups[#popups].since > tuning.popup_seconds do
    table.remove(popups)
  end
  for place, popup in ipairs(popups) do
    local top = y + (place - 1) * POPUP_HEIGHT
    style.pill(popup.title, x + 20 * freshness(popup), top, 20, popup.color, "left")
  end
end

local function draw_toasts()
  while toasts[1] and run.result.time - toasts[1].since > tuning.toast_seconds do
    table.remove(toasts, 1)
  end
  for _, toast in ipairs(toasts) do
    local x, y = slots.slot("top_right", board.WIDTH, 62)
    x = x + 200 * freshness(toast)
    draw.rect(x, y, board.WIDTH, 62, style.colors.plate, { radius = 10 })
    style.label(toast.title, x + 16, y + 7, 19, toast.color, nil, board.WIDTH - 32)
    style.label(toast.detail, x + 16, y + 33, 16, style.colors.cream, nil, board.WIDTH - 32)
  end
end

---@param middle number
---@param y number
local function draw_lesson(middle, y)
  local keys = { left = style.key("left"), right = style.key("right"), forward = style.key("forward") }
  local words = locale.text("lesson-" .. lessons.current, keys)
  style.pill(words, middle, y, 22, lessons.is_learnt and tuning.safe_color or style.colors.cream, "center")
end

function notices.draw()
  local width, height = draw.size()
  if warning and signals.ahead then
    draw_banner(warning, width / 2, 30)
  elseif arrival and run.result.time - arrival.since < tuning.region_seconds then
    draw_banner(arrival, width / 2, 46)
  end
  draw_toasts()
  draw_popups(width / 2 + 170, height * 0.62)
  if lessons.current then
    draw_lesson(width / 2, height - 92)
  elseif settings.autopilot and run.result.time < tuning.bounties_seconds then
    style.pill(texts.steady("autopilot"), width / 2, height - 88, 18, style.colors.cream, "center")
  end
end

--- Another of the same feat adds to its popup.
---@param feat string
---@param points integer
---@param color Color
local function pop(feat, points, color)
  local popup = notice("", "", color) --[[@as Popup]]
  popup.feat, popup.points, popup.count = feat, points, 1
  for place, earlier in ipairs(popups) do
    if earlier.feat == feat then
      popup.points = points + earlier.points
      popup.count = earlier.count + 1
      table.remove(popups, place)
      break
    end
  end
  local name = feat == "shave" and locale.text("close-shave", { streak = popup.count }) or locale.find("feat-" .. feat)
  popup.title = popup.points > 0 and string.format("%s  +%d", name or "", popup.points) or name or ""
  table.insert(popups, 1, popup)
  popups[MOST_POPUPS + 1] = nil
end

events.on("space_cowboy.paid", function(feat, points)
  pop(feat, points, feat == "shave" and style.colors.teal or style.colors.gold)
end)

events.on("space_cowboy.scraped", function()
  pop("scrape", 0, tuning.danger_color)
end)

events.on("space_cowboy.region_entered", function(id)
  local region, path = regions.get(id), "frontier_regions-" .. tostring(id)
  arrival = region.name
    and notice(texts.of_data(path, region), texts.of_data(path, region, "description"), style.colors.gold)
end)

events.on("space_cowboy.set_piece_ahead", function(id)
  local piece = data.space_cowboy.set_pieces[id]
  local advice = locale.find("advice-" .. piece.advice) or piece.advice
  local color = tuning.advice_colors[piece.advice] or tuning.safe_color
  warning = notice(texts.of_data("set_pieces-" .. id, piece), advice, color)
end)

events.on("space_cowboy.bounty_collected", function(id)
  table.insert(toasts, notice(locale.text("bounty-collected"), board.describe(id), style.colors.teal))
end)

events.on("space_cowboy.promoted", function(rank)
  local title = locale.text("promoted", { rank = board.rank_name(rank) })
  table.insert(toasts, notice(title, locale.text("see-garage"), style.colors.gold))
end)

return notices
