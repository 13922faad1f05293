-- The bounty board: the rank, the three bounties, and the daily ride's figures.

local career = require("frontier.career")
local daily = require("frontier.daily")
local lib_text = require("lib.text")
local style = require("screens.style")
local texts = require("screens.texts")
local ui = require("lib.ui")

local all_bounties = data.space_cowboy.bounties
local garage = data.space_cowboy.garage

local board = { WIDTH = 360, ROW_HEIGHT = 42 }

local PADDING, HEAD_HEIGHT, FOOT_HEIGHT = 18, 76, 30

---@param rank integer
---@return string
function board.rank_name(rank)
  local id = garage.ranks[rank].id
  return locale.find("rank-" .. id) or lib_text.title(id)
end

--- What a bounty asks for.
---@param id string
---@return string
function board.describe(id)
  local bounty = all_bounties[id]
  if bounty.description then
    return texts.of_data("bounties-" .. id, bounty, "description")
  end
  local file = bounty.stat == "visit" and "frontier_regions" or "set_pieces"
  local subject = bounty.of and texts.of_data(file .. "-" .. bounty.of, data.space_cowboy[file][bounty.of] or {})
  local values = { count = bounty.goal, number = lib_text.number(bounty.goal), name = subject or "" }
  local task = locale.text("bounty-" .. bounty.stat, values)
  return bounty.total and locale.text("bounty-in-all", { task = task }) or task
end

--- The open bounties as they stand between rides.
---@return Goal[]
function board.saved_goals()
  local goals = {}
  for place, id in ipairs(career.open_bounties()) do
    goals[place] = { id = id, banked = 0, amount = career.progress(id), is_met = false }
  end
  return goals
end

---@param goal Goal
---@param words string
---@param x number
---@param y number
---@param width number
function board.draw_goal(goal, words, x, y, width)
  local colors, wanted = style.colors, all_bounties[goal.id].goal
  local color = goal.is_met and colors.teal or colors.gold
  style.label(words, x, y, 16, goal.is_met and colors.teal or colors.cream, nil, width)
  draw.rect(x, y + 26, width - 100, 5, colors.groove)
  draw.rect(x, y + 26, (width - 100) * math.min(1, goal.amount / wanted), 5, color)
  local count = goal.is_met and texts.steady("collected") or string.format("%d / %d", math.floor(goal.amount), wanted)
  style.label(count, x + width, y + 20, 13, goal.is_met and colors.teal or colors.dim, "right", 96)
end

---@param x number
---@param y number
---@param width number
local function draw_rank(x, y, width)
  local colors, rank = style.colors, career.rank()
  style.heading(board.rank_name(rank), x, y, 26, colors.gold, nil, width - 90)
  style.label(locale.text("rank", { rank = rank }), x + width, y + 9, 14, colors.dim, "right", 86)
  local above = garage.ranks[rank + 1]
  local note = above and locale.text("to-next-rank", { count = above.bounties - career.bounties_collected() })
  style.label(note or locale.text("highest-rank"), x, y + 34, 14, colors.dim, nil, width)
end

---@param x number
---@param y number
---@param goals Goal[]
---@return number height
function board.draw_panel(x, y, goals)
  local height = HEAD_HEIGHT + #goals * board.ROW_HEIGHT + FOOT_HEIGHT + PADDING
  local left, inner = x + PADDING, board.WIDTH - 2 * PADDING
  ui.panel(x, y, board.WIDTH, height)
  draw_rank(left, y + 12, inner)
  for place, goal in ipairs(goals) do
    if all_bounties[goal.id] then
      board.draw_goal(goal, board.describe(goal.id), left, y + HEAD_HEIGHT + (place - 1) * board.ROW_HEIGHT, inner)
    end
  end
  local best, foot = daily.best(), y + height - FOOT_HEIGHT - 6
  local without_best = daily.is_ridden() and "daily-ridden" or "daily-unridden"
  local today = best and locale.text("daily-best", { score = best }) or locale.text(without_best)
  style.label(today, left, foot, 14, style.colors.teal, nil, inner * 0.58)
  local streak = locale.text("daily-streak", { days = daily.streak() })
  style.label(streak, left + inner, foot, 14, style.colors.teal, "right", inner * 0.4)
  return height
end

return board
