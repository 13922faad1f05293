-- The medals of a level: for a win, for a win within par, and for a win with no break and low stress.

local medals = {}

---@alias Medal "won"|"par"|"sound"

---@type Medal[]
medals.ALL = { "won", "par", "sound" }

--- A level with no par has no medal for it.
---@param level PuenteLevel
---@return Medal[]
function medals.offered(level)
  return level.par and { "won", "par", "sound" } or { "won", "sound" }
end

--- The medals that a win earns.
---@type fun(result: PuenteResult, level: PuenteLevel): table<Medal, boolean>
medals.earned = rules.define("medals", function(result, level)
  return {
    won = true,
    par = level.par ~= nil and result.cost <= level.par,
    sound = result.broken == 0 and result.peak_stress <= level.low_stress,
  }
end)

return medals
