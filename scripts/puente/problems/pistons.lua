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

--- The joint between a piston's two ends. Its offset is how much longer the piston is than it was drawn.
---@param beam Beam
---@param ends Entity[]
---@return Entity
function pistons.join(beam, ends)
  return physics.join({
    kind = "slider",
    a = ends[1],
    b = ends[2],
    axis = beam.from - beam.to,
    motor = { target = 0, stiffness = materials.get(beam.material).stiffness },
    break_force = materials.strength(beam, false),
    response = data.puente.physics.force_response,
  })
end

---@param member Member
---@param phase integer
---@return boolean
local function moves(member, phase)
  return pistons.stroke(member.beam, phase) ~= pistons.stroke(member.beam, phase - 1)
end

--- Whether any piston has to move as a phase begins. Before the first phase, each is as long as it was drawn.
---@param members Member[]
---@param phase integer
---@return boolean
function pistons.any_moves(members, phase)
  for _, member in ipairs(members) do
    if moves(member, phase) then
      return true
    end
  end
  return false
end

--- Moves the pistons part of the way to their strokes for a phase. They start and stop gently.
---@param members Member[]
---@param phase integer
---@param share number Of the time that the move takes.
function pistons.drive(members, phase, share)
  local eased = (1 - math.cos(math.pi * math.min(1, share))) / 2
  for _, member in ipairs(members) do
    local beam, ram = member.beam, member.ties[1]
    if moves(member, phase) and ram:exists() then
      local stroke = math.lerp(pistons.stroke(beam, phase - 1), pistons.stroke(beam, phase), eased)
      ram:set_motor({ target = stroke * design.length(beam), stiffness = member.material.stiffness })
    end
  end
end

return pistons
