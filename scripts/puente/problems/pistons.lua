-- Pistons. Each has a stroke for each phase: the share of its drawn length by which it is longer in that phase.

local design = require("design")
local materials = require("materials")

local pistons = {}

--- The strokes that a player steps through, as shares of the material's greatest.
local NOTCHES = { 0, -0.5, -1, 1, 0.5 }

---@param beam Beam
---@return boolean
function pistons.is_piston(beam)
  return materials.get(beam.material).stroke ~= nil
end

---@param beam Beam
---@param phase integer A place in `level.phases`.
---@return number
function pistons.stroke(beam, phase)
  return beam.strokes and beam.strokes[phase] or 0
end

--- A copy of the beam, with another stroke in one phase.
---@param beam Beam
---@param phase integer
---@param stroke number
---@return Beam
function pistons.with_stroke(beam, phase, stroke)
  local strokes = table.clone(beam.strokes or {})
  for earlier = #strokes + 1, phase do
    strokes[earlier] = 0
  end
  strokes[phase] = stroke
  return design.beam(beam.from, beam.to, beam.material, strokes)
end

--- A copy of the beam, with the next stroke in one phase: none, shorter, shortest, longest, longer.
---@param beam Beam
---@param phase integer
---@return Beam
function pistons.cycle(beam, phase)
  local most = materials.get(beam.material).stroke or 0
  local notch = table.find(NOTCHES, pistons.stroke(beam, phase) / most) or 0
  return pistons.with_stroke(beam, phase, NOTCHES[notch % #NOTCHES + 1] * most)
end

---@param beam Beam
---@return string?
function pistons.fault(beam)
  local most = materials.get(beam.material).stroke
  for _, stroke in ipairs(beam.strokes or {}) do
    if not most then
      return locale.text("not-a-piston")
    elseif math.abs(stroke) > most then
      return locale.text("bad-stroke", { stroke = tostring(stroke), most = tostring(most) })
    end
  end
  return nil
end

return pistons
