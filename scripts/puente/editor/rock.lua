-- Whether a beam runs through the ground. Only drawing asks: a saved or loaded design may have such beams.

local design = require("design")
local terrain = require("terrain")

local rock = {}

--- A level may have an anchor deep in a cliff, and a beam from that need only come out into the open.
---@param beam Beam
---@param level PuenteLevel
---@return boolean
function rock.holds(beam, level)
  local function is_buried(point)
    return terrain.buries(level, design.beam(point, point, beam.material))
  end
  if table.find(level.anchors, beam.from) and is_buried(beam.from) then
    return is_buried(beam.to)
  elseif table.find(level.anchors, beam.to) and is_buried(beam.to) then
    return is_buried(beam.from)
  end
  return terrain.buries(level, beam)
end

return rock
