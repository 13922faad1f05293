-- A design is a list of beams. Lists are kept sorted, so the order of drawing changes nothing, and are never changed
-- in place, so the undo history can share them.

local grid = require("grid")
local materials = require("materials")
local road = require("road")
local text = require("text")

local design = {}

---@class Beam
---@field from vector The grid point further left or, if neither is, lower.
---@field to vector
---@field material string
---@field strokes number[]? For a piston: the share of its length that it adds in each phase.

---@param a vector
---@param b vector
---@param material string
---@param strokes number[]?
---@return Beam
function design.beam(a, b, material, strokes)
  if grid.key(b) < grid.key(a) then
    a, b = b, a
  end
  return { from = a, to = b, material = material, strokes = strokes }
end

--- The same number for two beams between the same points.
---@param beam Beam
---@return integer
function design.key(beam)
  return grid.key(beam.from) * grid.COLUMNS * grid.ROWS + grid.key(beam.to)
end

---@param beams Beam[]
---@return table<integer, true> keys
function design.keys(beams)
  local keys = {}
  for _, beam in ipairs(beams) do
    keys[design.key(beam)] = true
  end
  return keys
end

---@param beam Beam
---@return number
function design.length(beam)
  return vector.magnitude(beam.to - beam.from)
end

--- Whether the train runs on it.
---@type fun(beam: Beam, level: PuenteLevel): boolean
design.is_road = rules.define("is_road", function(beam, level)
  local material = materials.get(beam.material)
  return road.follows(level, beam) and not material.slack and not material.stroke
end)

---@param a Beam
---@param b Beam
---@return boolean
local function before(a, b)
  return design.key(a) < design.key(b)
end

---@param beams Beam[]
---@return Beam[]
function design.sorted(beams)
  local sorted = table.clone(beams)
  table.sort(sorted, before)
  return sorted
end

---@param beams Beam[]
---@param point vector
---@return boolean
function design.has_node(beams, point)
  for _, beam in ipairs(beams) do
    if beam.from == point or beam.to == point then
      return true
    end
  end
  return false
end

---@param value any
---@return boolean
local function is_list_of_numbers(value)
  if type(value) ~= "table" or #value == 0 then
    return false
  end
  for place = 1, #value do
    if type(value[place]) ~= "number" then
      return false
    end
  end
  return true
end

--- Whether a grid point lies on a beam, between its ends.
---@param beam Beam
---@param point vector
---@return boolean
function design.passes_through(beam, point)
  local back, on = beam.from - point, beam.to - point
  return back.x * on.y == back.y * on.x and vector.dot(back, on) < 0
end

--- Whether two sorted designs have the same beams.
---@param a Beam[]
---@param b Beam[]
---@return boolean
function design.same(a, b)
  for place, beam in ipairs(a) do
    local other = b[place]
    if not other or design.key(beam) ~= design.key(other) or beam.material ~= other.material then
      return false
    elseif table.concat(beam.strokes or {}, " ") ~= table.concat(other.strokes or {}, " ") then
      return false
    end
  end
  return #a == #b
end

--- The corners of the box around some beams, as grid points.
---@param beams Beam[] At least one.
---@return vector low
---@return vector high
function design.bounds(beams)
  local low, high = beams[1].from, beams[1].from
  for _, beam in ipairs(beams) do
    low = vector.min(low, beam.from, beam.to)
    high = vector.max(high, beam.from, beam.to)
  end
  return low, high
end

---@param entry any
---@return Beam? beam
---@return string? cause
local function read_beam(entry)
  if type(entry) ~= "table" or #entry < 2 or #entry > 4 then
    return nil, "expected two grid points such as [[16, 18], [20, 18]], got " .. text.describe(entry)
  elseif entry[3] ~= nil and type(entry[3]) ~= "string" then
    return nil, "expected the id of a material after the two points, got " .. text.describe(entry[3])
  elseif entry[4] ~= nil and not is_list_of_numbers(entry[4]) then
    return nil, "expected a piston's strokes such as [-0.5, 0] after the material, got " .. text.describe(entry[4])
  end
  local from, from_cause = grid.read(entry[1])
  local to, to_cause = grid.read(entry[2])
  if from and to then
    return design.beam(from, to, entry[3] or materials.PLAIN, entry[4])
  end
  return nil, from_cause or to_cause
end

--- Checks only the form of a document; `faults` checks it against a level.
---@param document any
---@return Beam[]? beams In the document's order.
---@return string? problem
function design.read(document)
  if type(document) ~= "table" or #document > 0 then
    return nil, 'expected an object such as {"beams": [[[16, 18], [20, 18]]]}, got ' .. text.describe(document)
  end
  local entries, beams = document.beams, {}
  if type(entries) ~= "table" or #entries == 0 and next(entries) ~= nil then
    return nil, "beams: expected a list, got " .. text.describe(entries)
  end
  for place = 1, #entries do
    local beam, cause = read_beam(entries[place])
    if not beam then
      return nil, "beam " .. place .. ": " .. cause
    end
    beams[place] = beam
  end
  return beams
end

---@param beams Beam[]
---@return table document
function design.write(beams)
  local entries = {}
  for place, beam in ipairs(beams) do
    local material = beam.material ~= materials.PLAIN and beam.material or nil
    entries[place] = { { beam.from.x, beam.from.y }, { beam.to.x, beam.to.y }, material, material and beam.strokes }
  end
  return { beams = entries }
end

return design
