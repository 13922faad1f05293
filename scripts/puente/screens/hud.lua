-- The figures on the play screen: cost and budget, and the key to the colours.

local budget = require("budget")
local letters = require("lib.text")
local slots = require("lib.hud")
local text = require("text")

local hud = {}

local style = data.puente.view
local METER = 300

---@param cost number
---@param level PuenteLevel
function hud.money(cost, level)
  local limit, right = budget.of(level), draw.size() - 16
  local color = budget.refusal(cost, level) and style.warning_text_color or style.interface.accent
  local spent = locale.text("cost", { cost = text.money(cost) })
  local allowed = locale.text("budget", { budget = text.money(limit) })
  letters.line(spent, right - METER, 9, METER * 0.42, { size = 20, color = color })
  letters.line(allowed, right, 9, METER * 0.55, { size = 20, color = style.interface.text, align = "right" })
  draw.rect(right - METER, 39, METER, 6, "#ffffff30", { radius = 3 })
  if cost > 0 then
    draw.rect(right - METER, 39, METER * math.min(1, cost / limit), 6, color, { radius = 3 })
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
  letters.line(locale.text("peak-stress", { share = text.percent(result.peak_stress) }), x + 12, y + 30, 136, font)
  letters.line(locale.text("joints-broken", { count = result.broken }), x + 156, y + 30, 136, font)
end

return hud
