-- A level with a `stress_limit` is lost as soon as any beam goes past it. Other levels are left alone.

local session = require("puente.session")
local text = require("puente.text")

---@param inner function
---@param trial table
---@return string? outcome
---@return string? reason
local function inspect(inner, trial)
  local limit = tonumber(trial.level.source.stress_limit)
  if limit and trial.peak_stress > limit then
    return "lost", "The inspector closed the line: a beam went past " .. text.percent(limit) .. "."
  end
  return inner(trial)
end

rules.wrap("puente.win", inspect)

events.on("puente.hud", function(level)
  local limit = tonumber(level.source.stress_limit)
  if limit then
    local used = math.min(1, session.result().peak_stress / limit)
    draw.rect(10, 66, 260, 56, "#1b2130ee", { radius = 10 })
    draw.text("Inspector's limit: " .. text.percent(limit), 24, 73, { size = 18 })
    draw.rect(24, 103, 232, 8, "#ffffff30")
    draw.rect(24, 103, 232 * used, 8, used < 1 and "#ffc53d" or "#ff6a55")
  end
end)
