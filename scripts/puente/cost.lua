-- What a bridge costs.

local materials = require("materials")

local cost = {}

---@type fun(beam: Beam, level: PuenteLevel): number
cost.of_beam = rules.define("beam_cost", function(beam)
  return data.puente.rules.beam_cost * materials.get(beam.material).cost_factor
end)

---@param beams Beam[]
---@param level PuenteLevel
---@return number
function cost.of_design(beams, level)
  local total = 0
  for _, beam in ipairs(beams) do
    total = total + cost.of_beam(beam, level)
  end
  return total
end

return cost
