-- What is wrong with a design on a level.

local budget = require("budget")
local cost = require("cost")
local design = require("design")
local grid = require("grid")
local letters = require("lib.text")
local materials = require("materials")
local pistons = require("problems.pistons")
local stock = require("problems.stock")
local zones = require("problems.zones")

local faults = {}

--- Why one beam cannot be built, or nil if it can.
---@type fun(beam: Beam, level: PuenteLevel): string?
faults.of_beam = rules.define("beam_fault", function(beam, level)
  local offered, length = materials.offered(level), design.length(beam)
  local longest = materials.get(beam.material).max_length
  if not table.find(offered, beam.material) then
    return locale.text("no-such-material", { material = beam.material, offered = table.concat(offered, ", ") })
  elseif length == 0 then
    return locale.text("no-length")
  elseif length > longest then
    local limit = string.gsub(string.format("%g", longest), "%.", { ["."] = locale.text("lib:decimal-mark") })
    return locale.text("too-long", { length = letters.number(length, 2), longest = limit })
  end
  return zones.fault(beam, level) or pistons.fault(beam)
end)

--- The cause for each faulty beam, by its place in the list.
---@param beams Beam[]
---@param level PuenteLevel
---@return table<integer, string>
function faults.of_design(beams, level)
  local causes, seen, surplus = {}, {}, stock.surplus(beams, level)
  for place, beam in ipairs(beams) do
    local key = design.key(beam)
    causes[place] = faults.of_beam(beam, level) or seen[key] and locale.text("doubled") or surplus[place]
    seen[key] = true
  end
  return causes
end

--- The places of the beams that no chain of beams joins to an anchor. They are allowed, but they fall.
---@param beams Beam[]
---@param level PuenteLevel
---@return table<integer, true>
function faults.loose(beams, level)
  local meeting, loose, frontier = {}, {}, table.clone(level.anchors)
  for place, beam in ipairs(beams) do
    loose[place] = true
    for _, key in ipairs({ grid.key(beam.from), grid.key(beam.to) }) do
      meeting[key] = meeting[key] or {}
      table.insert(meeting[key], place)
    end
  end
  while #frontier > 0 do
    for _, place in ipairs(meeting[grid.key(table.remove(frontier))] or {}) do
      if loose[place] then
        loose[place] = nil
        table.insert(frontier, beams[place].from)
        table.insert(frontier, beams[place].to)
      end
    end
  end
  return loose
end

--- The first reason why a design cannot be tested, or nil if it can.
---@param beams Beam[]
---@param level PuenteLevel
---@return string?
function faults.first(beams, level)
  local causes = faults.of_design(beams, level)
  for place, beam in ipairs(beams) do
    if causes[place] then
      local from, to = beam.from, beam.to
      local ends = string.format("[[%d, %d], [%d, %d]]", from.x, from.y, to.x, to.y)
      return locale.text("faulty-beam", { number = place, ends = ends, cause = causes[place] })
    end
  end
  local refusal = budget.refusal(cost.of_design(beams, level), level)
  return refusal and locale.text("faulty-design", { cause = refusal })
end

return faults
