-- Changes to a design. Each returns a new one, and the reason if it must be refused.

local budget = require("budget")
local cost = require("cost")
local design = require("design")
local faults = require("faults")

local edits = {}

--- A design that is over budget already may still be made cheaper, or reshaped.
---@param kept Beam[]
---@param added Beam[]
---@param before Beam[]
---@param level PuenteLevel
---@return Beam[] after
---@return string? refusal
local function combine(kept, added, before, level)
  local after, taken, refusal = table.clone(kept), {}, nil
  for _, beam in ipairs(kept) do
    taken[design.key(beam)] = true
  end
  for _, beam in ipairs(added) do
    refusal = refusal or faults.of_beam(beam, level) or taken[design.key(beam)] and locale.text("doubled") or nil
    table.insert(after, beam)
  end
  local price = cost.of_design(after, level)
  if not refusal and price > cost.of_design(before, level) then
    refusal = budget.refusal(price, level)
  end
  return design.sorted(after), refusal
end

--- It replaces a beam of another material between the same points.
---@param beams Beam[]
---@param level PuenteLevel
---@param beam Beam
---@return Beam[] after
---@return string? refusal
function edits.add(beams, level, beam)
  local kept = {}
  for _, other in ipairs(beams) do
    if design.key(other) ~= design.key(beam) or other.material == beam.material then
      table.insert(kept, other)
    end
  end
  return combine(kept, { beam }, beams, level)
end

--- Takes every beam that ends at `from` along to `to`.
---@param beams Beam[]
---@param level PuenteLevel
---@param from vector
---@param to vector
---@return Beam[] after
---@return string? refusal
function edits.move_node(beams, level, from, to)
  local kept, moved = {}, {}
  for _, beam in ipairs(beams) do
    if beam.from == from or beam.to == from then
      table.insert(moved, design.beam(beam.from == from and beam.to or beam.from, to, beam.material))
    else
      table.insert(kept, beam)
    end
  end
  return combine(kept, moved, beams, level)
end

---@param beams Beam[]
---@param places integer[]
---@return Beam[] after
function edits.remove(beams, places)
  local kept = {}
  for place, beam in ipairs(beams) do
    if not table.find(places, place) then
      table.insert(kept, beam)
    end
  end
  return kept
end

return edits
