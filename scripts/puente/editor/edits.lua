-- Changes to a design. Each returns a new one, and the reason if it must be refused.

local budget = require("budget")
local cost = require("cost")
local design = require("design")
local faults = require("faults")
local grid = require("grid")
local rock = require("editor.rock")
local stock = require("problems.stock")

local edits = {}

---@param beam Beam
---@param level PuenteLevel
---@return string?
local function fault_of(beam, level)
  local low, high = design.bounds({ beam })
  if low.x < 0 or low.y < 0 or high.x >= grid.COLUMNS or high.y >= grid.ROWS then
    return locale.text("off-the-grid")
  end
  return faults.of_beam(beam, level) or rock.holds(beam, level) and locale.text("in-rock") or nil
end

--- A design that is over budget already may still be made cheaper, or reshaped.
---@param kept Beam[]
---@param added Beam[]
---@param before Beam[]
---@param level PuenteLevel
---@return Beam[] after
---@return string? refusal
local function combine(kept, added, before, level)
  local after, taken, refusal = table.clone(kept), design.keys(kept), nil
  for _, beam in ipairs(added) do
    refusal = refusal or fault_of(beam, level) or taken[design.key(beam)] and locale.text("doubled") or nil
    table.insert(after, beam)
  end
  refusal = refusal or stock.refusal(before, after, level)
  local price = cost.of_design(after, level)
  if not refusal and price > cost.of_design(before, level) then
    refusal = budget.refusal(price, level)
  end
  return design.sorted(after), refusal
end

--- Cuts in two each beam that passes through a point, unless beams meet there already.
---@param beams Beam[]
---@param level PuenteLevel
---@param point vector
---@return Beam[]
local function split(beams, level, point)
  if design.has_node(beams, point) or table.find(level.anchors, point) then
    return beams
  end
  local after = {}
  for _, beam in ipairs(beams) do
    if design.passes_through(beam, point) then
      table.insert(after, design.beam(beam.from, point, beam.material, beam.strokes))
      table.insert(after, design.beam(point, beam.to, beam.material, beam.strokes))
    else
      table.insert(after, beam)
    end
  end
  return after
end

--- It replaces a beam of another material between the same points, and splits one that it starts or ends on.
---@param beams Beam[]
---@param level PuenteLevel
---@param beam Beam
---@return Beam[] after
---@return string? refusal
function edits.add(beams, level, beam)
  local kept = {}
  for _, other in ipairs(split(split(beams, level, beam.from), level, beam.to)) do
    if design.key(other) ~= design.key(beam) or other.material == beam.material then
      table.insert(kept, other)
    end
  end
  return combine(kept, { beam }, beams, level)
end

--- Adds several beams, but leaves alone any place that has a beam already.
---@param beams Beam[]
---@param level PuenteLevel
---@param copies Beam[]
---@return Beam[] after
---@return string? refusal
function edits.paste(beams, level, copies)
  local added, taken = {}, design.keys(beams)
  for _, beam in ipairs(copies) do
    if not taken[design.key(beam)] then
      table.insert(added, beam)
    end
  end
  if #added == 0 then
    return beams, locale.text("nothing-new")
  end
  return combine(beams, added, beams, level)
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
      table.insert(moved, design.beam(beam.from == from and beam.to or beam.from, to, beam.material, beam.strokes))
    else
      table.insert(kept, beam)
    end
  end
  return combine(kept, moved, beams, level)
end

---@param beams Beam[]
---@param unwanted Beam[]
---@return Beam[] after
function edits.remove(beams, unwanted)
  local kept, keys = {}, design.keys(unwanted)
  for _, beam in ipairs(beams) do
    if not keys[design.key(beam)] then
      table.insert(kept, beam)
    end
  end
  return kept
end

--- Copies of beams, with each end at `point * scale + offset`.
---@param beams Beam[]
---@param scale vector
---@param offset vector
---@return Beam[]
function edits.transformed(beams, scale, offset)
  local copies = {}
  for place, beam in ipairs(beams) do
    copies[place] = design.beam(beam.from * scale + offset, beam.to * scale + offset, beam.material, beam.strokes)
  end
  return copies
end

return edits
