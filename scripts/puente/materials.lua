-- What beams are made of, and which materials a level offers.

local materials = { PLAIN = "beam" }

---@class Material
---@field name string
---@field order number Its place on the toolbar.
---@field everywhere boolean Whether every level offers it.
---@field cost_factor number Times `beam_cost`.
---@field max_length number
---@field break_force number
---@field mass_per_metre number
---@field slack boolean Whether it can only pull, as a cable does.
---@field stroke number? For a piston: the share of its length by which it can grow or shrink.
---@field stiffness number? For a piston: in N/m.
---@field width number
---@field color string

--- A saved design may name a material whose mod is off. Such a beam is faulty, and is drawn and priced as a plain one.
---@param id string
---@return Material
function materials.get(id)
  return data.puente.materials[id] or data.puente.materials[materials.PLAIN]
end

---@param a string
---@param b string
---@return boolean
local function in_toolbar_order(a, b)
  local first, second = materials.get(a).order, materials.get(b).order
  return first < second or first == second and a < b
end

---@type fun(level: PuenteLevel): string[]
materials.offered = rules.define("materials", function(level)
  local ids = {}
  for id, material in pairs(data.puente.materials) do
    if material.everywhere or table.find(level.materials, id) then
      ids[#ids + 1] = id
    end
  end
  table.sort(ids, in_toolbar_order)
  return ids
end)

--- The newtons at which the joint at one end of a beam breaks.
---@type fun(beam: Beam, at_anchor: boolean): number
materials.strength = rules.define("strength", function(beam, at_anchor)
  return materials.get(beam.material).break_force * (at_anchor and data.puente.physics.anchor_strength_factor or 1)
end)

return materials
