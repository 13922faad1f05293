-- One test of a bridge. All of it follows the count of steps, so that the same design moves the same way at any
-- speed, and a replay is just another trial.

local boats = require("problems.boats")
local bridge = require("bridge")
local earthquake = require("problems.earthquake")
local forces = require("forces")
local phases = require("problems.phases")
local stage = require("stage")
local traffic = require("traffic")
local train = require("train")
local wind = require("problems.wind")

local trials = { STEPS_PER_SECOND = 60 }

local constants = data.puente.physics
local STEP_SECONDS = 1 / trials.STEPS_PER_SECOND

---@class Trial
---@field level PuenteLevel
---@field members Member[]
---@field train Train The one from the near bank.
---@field trains Train[] That, and then the oncoming one.
---@field boats Passage
---@field is_replay boolean
---@field is_won boolean?
---@field steps integer
---@field time number Seconds since it began.
---@field departure integer? The step at which the first phase begins.
---@field phase integer A place in `level.phases`, or 0 before the first.
---@field phase_began number The time at which it did.
---@field traffic_starts number The time at which this phase's traffic goes, once the pistons have moved.
---@field reached_gap number? The time at which a train first came to the gap.
---@field running boolean Whether the train has set off.
---@field train_x number Where its locomotive is.
---@field train_drop number How far the lowest car of any train is below the running surface.
---@field stalled_seconds number How long a running train has made no headway.
---@field stress number The highest stress now; 1 breaks a joint.
---@field peak_stress number
---@field broken integer Joints broken.
---@field first_break {step: integer, point: vector, force: number}?

--- The weight comes on gradually, as when props are taken away, and not with a jolt that would double it.
---@type fun(trial: Trial): vector
local gravity = rules.define("gravity", function(trial)
  local weight = vec(0, -constants.gravity * math.min(1, trial.time / constants.loading_seconds))
  return weight + earthquake.shaking(trial) * constants.gravity
end)

---@param level PuenteLevel
---@param beams Beam[]
---@param is_replay boolean
---@return Trial
function trials.begin(level, beams, is_replay)
  stage.set(level)
  local members = bridge.spawn(beams, level)
  local trains = train.spawn(level)
  local trial = {
    level = level,
    members = members,
    train = trains[1],
    trains = trains,
    boats = boats.waiting(),
    is_replay = is_replay,
    steps = 0,
    time = 0,
    phase = 0,
    phase_began = 0,
    traffic_starts = 0,
    running = false,
    train_x = trains[1].x,
    train_drop = 0,
    stalled_seconds = 0,
    stress = 0,
    peak_stress = 0,
    broken = 0,
  }
  physics.configure({ gravity = gravity(trial) })
  events.emit("puente.trial_began", trial)
  return trial
end

--- Call after each step of the world.
---@param trial Trial
function trials.step(trial)
  trial.steps = trial.steps + 1
  trial.time = trial.steps / trials.STEPS_PER_SECOND
  trial.stress = forces.measure(trial.members)
  trial.peak_stress = math.max(trial.peak_stress, trial.stress)
  phases.step(trial)
  traffic.step(trial, STEP_SECONDS)
  boats.step(trial, STEP_SECONDS)
  wind.step(trial, STEP_SECONDS)
  physics.configure({ gravity = gravity(trial) })
  events.emit("puente.stepped", trial)
end

---@param trial Trial
---@param joint Entity
---@param force number
function trials.note_break(trial, joint, force)
  local member, side = bridge.owner(trial.members, joint)
  if not member then
    return
  end
  member.broken, member.force, member.stress = true, 0, 0
  trial.broken = trial.broken + 1
  trial.peak_stress = math.max(trial.peak_stress, 1, force / member.strengths[side])
  local point = side == 1 and member.beam.from or member.beam.to
  trial.first_break = trial.first_break or { step = trial.steps, point = point, force = force }
  events.emit("puente.joint_broke", trial, member, member.ends[side]:position(), force)
end

return trials
