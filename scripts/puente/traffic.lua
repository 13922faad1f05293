-- Drives a trial's trains, and notes how far each has come.

local boats = require("problems.boats")
local phases = require("problems.phases")
local terrain = require("terrain")
local train = require("train")

local traffic = {}

local limits = data.puente.rules

--- Whether the train has come to its goal. That of the oncoming train is the mirror image of the flag.
---@param of Train
---@return boolean
local function has_arrived(of)
  return of.x * of.direction >= limits.goal_x
end

--- Whether the oncoming train or the boats have yet to come through.
---@param trial Trial
---@return boolean
function traffic.is_pending(trial)
  local oncoming = trial.trains[2]
  return oncoming ~= nil and not has_arrived(oncoming) or boats.are_due(trial)
end

--- Whether the whole train is across and at its station.
---@param of Train
---@return boolean
local function is_home(of)
  return of.is_clear and of.x * of.direction > limits.goal_x + limits.station_distance
end

--- Asked after each step once the train has set off. With 0 it is held, and does not count as stalled. It runs on past
--- the station if that has not won, as a mod's goal may lie further on.
---@type fun(trial: Trial): number
local train_speed = rules.define("train_speed", function(trial)
  local may_stop = trial.is_won or trial.is_replay or traffic.is_pending(trial)
  local stops = trial.train_x > terrain.EAST or may_stop and is_home(trial.train)
  return stops and 0 or trial.train.speed
end)

events.on("puente.won", function(trial)
  trial.is_won = true
end)

---@param trial Trial
---@param of Train
---@return number
local function wanted_speed(trial, of)
  if not of.is_running then
    return 0
  elseif of == trial.train then
    return train_speed(trial)
  end
  return is_home(of) and 0 or of.speed
end

---@param of Train
---@param seconds number
local function note_headway(of, seconds)
  local is_held = of.driven_at == 0 and of.speed ~= 0 and of.x <= terrain.EAST
  of.x = of.cars[1]:position().x
  if of.x * of.direction > of.furthest + limits.stall_distance then
    of.furthest = of.x * of.direction
    of.stalled_seconds = 0
  elseif of.is_running and not is_held then
    of.stalled_seconds = of.stalled_seconds + seconds
  end
  of.is_clear = (of.cars[#of.cars]:position().x - of.exit) * of.direction > limits.clear_distance
end

---@param trial Trial
---@param seconds number The length of a step.
function traffic.step(trial, seconds)
  local drop, stalled = 0, 0
  for _, each in ipairs(trial.trains) do
    each.is_running = each.is_running or phases.has_let_go(trial, each.traffic)
    if each == trial.train and each.is_running and not trial.running then
      trial.running = true
      events.emit("puente.train_left", trial)
    end
    local speed = wanted_speed(trial, each)
    if speed ~= each.driven_at then
      train.drive(each, speed)
    end
    note_headway(each, seconds)
    if not trial.reached_gap and (each.x - each.entry) * each.direction >= 0 then
      trial.reached_gap = trial.time
    end
    drop = math.max(drop, train.drop(each, trial.level))
    stalled = math.max(stalled, each.stalled_seconds)
  end
  trial.train_x = trial.train.x
  trial.train_drop = drop
  trial.stalled_seconds = stalled
end

return traffic
