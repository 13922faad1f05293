-- The figures on the play screen: cost and budget, the medals to be won, and the key to the colours.

local budget = require("budget")
local changes = require("lib.changes")
local letters = require("lib.text")
local medal = require("screens.medal")
local medals = require("medals")
local slots = require("lib.hud")
local text = require("text")

local hud = {}

local style = data.puente.view
local METER, GOAL_PADDING = 300, 39

local cost_line = changes.remember(function(cost)
  return locale.text("cost", { cost = text.money(cost) })
end)

local budget_line = changes.remember(function(limit)
  return locale.text("budget", { budget = text.money(limit) })
end)

local stress_line = changes.remember(function(share)
  return locale.text("peak-stress", { share = text.percent(share) })
end)

local broken_line = changes.remember(function(count)
  return locale.text("joints-broken", { count = count })
end)

---@param cost number
---@param level PuenteLevel
function hud.money(cost, level)
  local limit, right = budget.of(level), draw.size() - 16
  local color = budget.refusal(cost, level) and style.warning_text_color or style.interface.accent
  local spent, allowed = cost_line(cost), budget_line(limit)
  letters.line(spent, right - METER, 9, METER * 0.42, { size = 20, color = color })
  letters.line(allowed, right, 9, METER * 0.55, { size = 20, color = style.interface.text, align = "right" })
  draw.rect(right - METER, 39, METER, 6, "#ffffff30", { radius = 3 })
  if cost > 0 then
    draw.rect(right - METER, 39, METER * math.min(1, cost / limit), 6, color, { radius = 3 })
  end
  if level.par and level.par < limit then
    draw.rect(right - METER * (1 - level.par / limit) - 1, 35, 2, 14, style.medal_colors.par)
  end
end

--- What each medal asks for. Those that the player has are filled in.
---@param level PuenteLevel
---@param held table<Medal, true?>
function hud.goals(level, held)
  local offered, font = medals.offered(level), { size = 15, color = style.interface.text }
  local width = 8
  for _, kind in ipairs(offered) do
    width = width + letters.width(medal.goal(kind, level), font.size) + GOAL_PADDING
  end
  local x, y = slots.slot("top_right", width, 34)
  draw.rect(x, y, width, 34, style.interface.panel, { radius = 10 })
  for _, kind in ipairs(offered) do
    local goal = medal.goal(kind, level)
    medal.draw(kind, held[kind], x + 20, y + 17, 10)
    draw.text(goal, x + 35, y + 8, font)
    x = x + letters.width(goal, font.size) + GOAL_PADDING
  end
end

---@param result PuenteResult
function hud.forces(result)
  local x, y = slots.slot("top_right", METER, 56)
  local font = { size = 15, color = style.interface.text }
  draw.rect(x, y, METER, 56, style.interface.panel, { radius = 10 })
  draw.rect(x + 12, y + 13, 26, 8, style.tension_color, { radius = 4 })
  letters.line(locale.text("tension"), x + 46, y + 7, 100, font)
  draw.rect(x + 156, y + 13, 26, 8, style.compression_color, { radius = 4 })
  letters.line(locale.text("compression"), x + 190, y + 7, 102, font)
  letters.line(stress_line(result.peak_stress), x + 12, y + 30, 136, font)
  letters.line(broken_line(result.broken), x + 156, y + 30, 136, font)
end

return hud
