-- One test of a bridge. All of it follows the count of steps, so that the same design moves the same way at any
-- speed, and a replay is just another trial.

local bridge = require("bridge")
local forces = require("forces")
local stage = require("stage")
local terrain = require("terrain")
local train = require("train")

local trials = { STEPS_PER_SECOND = 60 }

local constants = data.puente.physics

---@class Trial
---@field level PuenteLevel
---@field members Member[]
---@field train Train
---@field is_replay boolean
---@field steps integer
---@field time number Seconds since it began.
---@field departure integer? The step at which the train sets off.
---@field running boolean Whether it has set off.
---@field train_speed number The speed that it is being driven at; 0 while it brakes.
---@field train_x number Where the locomotive is.
---@field train_drop number How far the lowest car is below the running surface.
---@field furthest number
---@field stalled_seconds number How long the running train has made no headway.
---@field stress number The highest stress now; 1 breaks a joint.
---@field peak_stress number
---@field broken integer Joints broken.
---@field first_break {step: integer, point: vector, force: number}?

--- The weight comes on gradually, as when props are taken away, and not with a jolt that would double it.
---@type fun(trial: Trial): vector
local gravity = rules.define("gravity", function(trial)
  return vec(0, -constants.gravity * math.min(1, trial.time / constants.loading_seconds))
end)

---@param level PuenteLevel
---@param beams Beam[]
---@param is_replay boolean
---@return Trial
function trials.begin(level, beams, is_replay)
  stage.set(level)
  local members, waiting = bridge.spawn(beams, level), train.spawn(level)
  local x = waiting.cars[1]:position().x
  local trial = {
    level = level,
    members = members,
    train = waiting,
    is_replay = is_replay,
    steps = 0,
    time = 0,
    running = false,
    train_speed = 0,
    train_x = x,
    train_drop = 0,
    furthest = x,
    stalled_seconds = 0,
    stress = 0,
    peak_stress = 0,
    broken = 0,
  }
  physics.configure({ gravity = gravity(trial) })
  events.emit("puente.trial_began", trial)
  return trial
end

--- Asked after each step once the train has set off. With 0 it is held, and does not count as stalled.
---@type fun(trial: Trial): number
local train_speed = rules.define("train_speed", function(trial)
  return trial.train_x > terrain.EAST and 0 or trial.train.speed
end)

---@param trial Trial
local function follow_train(trial)
  if trial.steps == trial.departure then
    trial.running = true
    events.emit("puente.train_left", trial)
  end
  local speed = trial.running and train_speed(trial) or 0
  if speed ~= trial.train_speed then
    trial.train_speed = speed
    train.drive(trial.train, speed)
  end
  local is_held = speed == 0 and trial.train.speed ~= 0 and trial.train_x <= terrain.EAST
  trial.train_x, trial.train_drop = trial.train.cars[1]:position().x, train.drop(trial.train, trial.level)
  if trial.train_x > trial.furthest + data.puente.rules.stall_distance then
    trial.furthest, trial.stalled_seconds = trial.train_x, 0
  elseif trial.running and not is_held then
    trial.stalled_seconds = trial.stalled_seconds + 1 / trials.STEPS_PER_SECOND
  end
end

--- Call after each step of the world.
---@param trial Trial
function trials.step(trial)
  trial.steps = trial.steps + 1
  trial.time = trial.steps / trials.STEPS_PER_SECOND
  trial.stress = forces.measure(trial.members)
  trial.peak_stress = math.max(trial.peak_stress, trial.stress)
  follow_train(trial)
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
