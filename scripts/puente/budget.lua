-- How much a bridge may cost.

local text = require("text")

local budget = {}

---@type fun(level: PuenteLevel): number
budget.of = rules.define("budget", function(level)
  return level.budget
end)

--- Why a bridge of this cost is refused, or nil if it is not.
---@type fun(cost: number, level: PuenteLevel): string?
budget.refusal = rules.define("over_budget", function(cost, level)
  local limit = budget.of(level)
  if cost > limit then
    return locale.text("over-budget", { cost = text.money(cost), budget = text.money(limit) })
  end
  return nil
end)

return budget
