-- The design while it is being drawn: looks with no bodies, so nothing moves.

local beam_look = require("view.beam_look")
local depth = require("view.depth")
local faults = require("faults")
local grid = require("grid")

---@class Sketch
---@field faults table<integer, string> The cause for each faulty beam, by its place in the design.
---@field loose table<integer, true>
local sketch = { faults = {}, loose = {} }

local FORWARD = vec(0, 0, depth.SKETCH - depth.BRIDGE)

---@param blueprint table
local function spawn(blueprint)
  world.spawn(blueprint, { position = blueprint.position + FORWARD, tags = "sketch" })
end

---@param beams Beam[]
---@param level PuenteLevel
function sketch.show(beams, level)
  world.destroy_all("sketch")
  sketch.faults, sketch.loose = faults.of_design(beams, level), faults.loose(beams, level)
  local shown = {}
  for place, beam in ipairs(beams) do
    local blueprint = beam_look.blueprint(beam, level)
    blueprint.tint = sketch.faults[place] and data.puente.view.fault_color
      or sketch.loose[place] and data.puente.view.broken_color
      or blueprint.tint
    spawn(blueprint)
    for _, point in ipairs({ beam.from, beam.to }) do
      if not shown[grid.key(point)] then
        shown[grid.key(point)] = true
        spawn(beam_look.node(point, true))
      end
    end
  end
end

return sketch
