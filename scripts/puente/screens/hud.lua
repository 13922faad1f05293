-- The figures on the play screen: cost and budget, and the key to the colours.

local bars = require("screens.bars")
local budget = require("budget")
local text = require("text")

local hud = {}

local style = data.puente.view
local METER = 300

---@param cost number
---@param level PuenteLevel
function hud.money(cost, level)
  local limit, right = budget.of(level), draw.size() - 16
  local color = budget.refusal(cost, level) and style.warning_text_color or style.interface.accent
  draw.text("Cost " .. text.money(cost), right - METER, 9, { size = 20, color = color })
  draw.text("Budget " .. text.money(limit), right, 9, { size = 20, color = style.interface.text, align = "right" })
  draw.rect(right - METER, 39, METER, 6, "#ffffff30", { radius = 3 })
  if cost > 0 then
    draw.rect(right - METER, 39, METER * math.min(1, cost / limit), 6, color, { radius = 3 })
  end
end

---@param result PuenteResult
function hud.forces(result)
  local x, y, font = draw.size() - 16 - METER, bars.TOP + 10, { size = 15, color = style.interface.text }
  draw.rect(x - 6, y, METER + 12, 56, style.interface.panel, { radius = 10 })
  draw.rect(x + 8, y + 13, 26, 8, style.tension_color, { radius = 4 })
  draw.text("Tension", x + 42, y + 7, font)
  draw.rect(x + 160, y + 13, 26, 8, style.compression_color, { radius = 4 })
  draw.text("Compression", x + 194, y + 7, font)
  draw.text("Peak stress " .. text.percent(result.peak_stress), x + 8, y + 30, font)
  draw.text("Joints broken " .. result.broken, x + 160, y + 30, font)
end

return hud
