-- A level with a `stress_limit` is lost as soon as any beam goes past it. Other levels are left alone.

local hud = require("lib.hud")
local letters = require("lib.text")
local session = require("puente.session")
local text = require("puente.text")

---@param inner function
---@param trial table
---@return string? outcome
---@return string? reason
local function inspect(inner, trial)
  local limit = tonumber(trial.level.source.stress_limit)
  if limit and trial.peak_stress > limit then
    return "lost", locale.text("closed", { limit = text.percent(limit) })
  end
  return inner(trial)
end

rules.wrap("puente.win", inspect)

events.on("puente.hud", function(level)
  local limit = tonumber(level.source.stress_limit)
  if limit then
    local used = math.min(1, session.result().peak_stress / limit)
    local x, y = hud.slot("top_left", 260, 56)
    draw.rect(x, y, 260, 56, "#1b2130ee", { radius = 10 })
    letters.line(locale.text("limit", { limit = text.percent(limit) }), x + 14, y + 7, 232, { size = 18 })
    draw.rect(x + 14, y + 37, 232, 8, "#ffffff30")
    draw.rect(x + 14, y + 37, 232 * used, 8, used < 1 and "#ffc53d" or "#ff6a55")
  end
end)
