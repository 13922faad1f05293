-- Boats come down the river toward the viewer. While they are under the bridge, no beam may be in their way.

local grid = require("grid")
local phases = require("problems.phases")
local zones = require("problems.zones")

local boats = {}

local limits = data.puente.rules

--- How far a level's boats have come. They travel together.
---@class Passage
---@field seconds number Since they set off.
---@field progress number -1 upstream, 0 under the bridge, and 1 out of sight.
---@field has_passed boolean
---@field collision vector? Where a boat first met a beam, in metres.

---@return Passage
function boats.waiting()
  return { seconds = 0, progress = -1, has_passed = false }
end

--- The room that a boat needs, in metres.
---@param boat Boat
---@param level PuenteLevel
---@return Box
function boats.clearance(boat, level)
  local high = grid.to_world(vec(boat.right, boat.top))
  return { low = vec(grid.to_world(vec(boat.left, 0)).x, math.min(level.water, high.y - 1)), high = high }
end

--- A beam along the edge of the clearance has a little room to sag.
---@param trial Trial
---@return vector?
local function collision(trial)
  local leeway = vec(limits.boat_leeway, limits.boat_leeway)
  for _, boat in ipairs(trial.level.boats) do
    local room = boats.clearance(boat, trial.level)
    local hull = { low = room.low + leeway, high = room.high - leeway }
    for _, member in ipairs(trial.members) do
      local from, to = member.ends[1]:position(), member.ends[2]:position()
      local is_whole = member.ties[1]:exists() and member.ties[#member.ties]:exists()
      if is_whole and zones.crosses(hull, from, to) then
        return vector.clamp((from + to) / 2, hull.low, hull.high)
      end
    end
  end
  return nil
end

--- Boats that share a phase with a train stay under the bridge until it has crossed.
---@param trial Trial
---@param seconds number The length of a step.
function boats.step(trial, seconds)
  local passage = trial.boats
  if #trial.level.boats == 0 or passage.collision or not phases.has_let_go(trial, "boats") then
    return
  end
  passage.seconds = passage.seconds + seconds
  local move = seconds / limits.boat_approach_seconds
  if passage.progress < 0 then
    passage.progress = math.min(0, passage.progress + move)
  elseif passage.has_passed then
    passage.progress = math.min(1, passage.progress + move)
  else
    passage.collision = collision(trial)
    local is_through = passage.seconds >= limits.boat_approach_seconds + limits.boat_passing_seconds
    local may_leave = is_through and phases.trains_are_clear(trial, phases.of(trial.level, "boats"))
    passage.has_passed = may_leave and not passage.collision
  end
end

--- Whether a win must wait for the boats. Those that lie under a crossing train have been tested by it.
---@param trial Trial
---@return boolean
function boats.are_due(trial)
  if #trial.level.boats == 0 or trial.boats.has_passed then
    return false
  end
  return table.find(trial.level.phases, "boats") ~= nil or trial.boats.progress < 0
end

return boats
