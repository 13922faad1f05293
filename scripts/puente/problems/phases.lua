-- The order of the traffic. In each phase the pistons move first, and then that phase's trains and boats go.

local pistons = require("problems.pistons")

local phases = {}

local limits = data.puente.rules

--- The place in `level.phases` at which some traffic goes. What is not listed goes with the train.
---@param level PuenteLevel
---@param traffic Phase
---@return integer
function phases.of(level, traffic)
  return table.find(level.phases, traffic) or assert(table.find(level.phases, "train"))
end

--- Whether some traffic has been let go.
---@param trial Trial
---@param traffic Phase
---@return boolean
function phases.has_let_go(trial, traffic)
  local phase = phases.of(trial.level, traffic)
  return trial.phase > phase or trial.phase == phase and trial.time >= trial.traffic_starts
end

--- Whether each train of a phase has left the gap behind.
---@param trial Trial
---@param phase integer
---@return boolean
function phases.trains_are_clear(trial, phase)
  for _, train in ipairs(trial.trains) do
    if phases.of(trial.level, train.traffic) == phase and not train.is_clear then
      return false
    end
  end
  return true
end

---@param trial Trial
---@return boolean
local function is_over(trial)
  local has_boats = #trial.level.boats > 0 and phases.of(trial.level, "boats") == trial.phase
  return phases.trains_are_clear(trial, trial.phase) and (not has_boats or trial.boats.has_passed)
end

---@param trial Trial
local function begin_next(trial)
  trial.phase = trial.phase + 1
  trial.phase_began = trial.time
  local moves = pistons.any_moves(trial.members, trial.phase)
  trial.traffic_starts = trial.time + (moves and limits.piston_seconds + limits.piston_rest_seconds or 0)
  events.emit("puente.phase_began", trial, trial.level.phases[trial.phase])
end

---@param trial Trial
function phases.step(trial)
  if trial.steps == trial.departure or trial.phase > 0 and trial.phase < #trial.level.phases and is_over(trial) then
    begin_next(trial)
  end
  if trial.phase > 0 and trial.time < trial.traffic_starts then
    pistons.drive(trial.members, trial.phase, (trial.time - trial.phase_began) / limits.piston_seconds)
  end
end

return phases
