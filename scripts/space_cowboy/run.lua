-- One run: its phases, its stopwatch and its result.

local collisions = require("collisions")
local mode = require("mode")
local pickups = require("pickups")
local pod = require("pod")
local track = require("track")

local scoring = data.space_cowboy.score

local STEPS_PER_SECOND = 60

---@class RunResult
---@field time number Seconds flown.
---@field sections integer Gates crossed.
---@field speed number The track's, in m/s.
---@field peak_speed number The track's plus the pod's own.
---@field score integer
---@field regions integer? In Frontier: how many it has entered.
---@field points table<string, integer>? In Frontier: the score, by where it came from.

local run = {
  ---@type "title"|"flying"|"crashed"
  phase = "title",
  paused = false,
  steps = 0,
  --- Whether the autopilot has flown any of it.
  assisted = false,
  ---@type RunResult
  result = { time = 0, sections = 0, speed = 0, peak_speed = 0, score = 0 },
}

local had_focus, world_speed = true, 1

---@param time number
---@param peak_speed number
---@return integer
local function score(time, peak_speed)
  return math.floor(time * scoring.per_second + peak_speed * scoring.per_peak_speed)
end
local score_rule = rules.define("score", score)

--- The track's speed plus what the pod adds to it, by thrust and by boost.
---@return number
function run.speed()
  return track.speed() + track.surge - pod.velocity.z
end

--- How far along the track the pod is, in metres.
---@return number
function run.distance()
  return track.travelled - pod.position.z
end

--- Where along the track it will be after the coming step.
---@return number
function run.next_distance()
  return run.distance() + track.scroll_speed / STEPS_PER_SECOND
end

--- Whether the pod is under way.
---@return boolean
function run.is_racing()
  return run.phase == "flying" and not run.paused
end

--- Whether it is a ride that may set records and earn bounties.
---@return boolean
function run.counts()
  return not run.assisted and not mode.is_practice
end

local function measure()
  local result = run.result
  result.time, result.sections, result.speed = run.steps / STEPS_PER_SECOND, track.crossed, track.speed()
  result.peak_speed = math.max(result.peak_speed, result.speed, run.speed())
  result.score = score_rule(result.time, result.peak_speed)
  game.set_result(result)
end

function run.begin()
  run.phase = "flying"
  events.emit("space_cowboy.started")
end

--- Keeps the result current through ticks in which the world does not move.
function run.report()
  if run.steps == 0 then
    measure()
  end
end

--- Follows a step of the world.
function run.step()
  run.steps = run.steps + 1
  run.assisted = run.assisted or settings.autopilot
  local from, distance = pod.position, track.scroll_speed / STEPS_PER_SECOND
  pod.follow_body()
  local obstacle, share = collisions.check(from, pod.position, distance)
  if obstacle then
    -- All of it goes back to the moment of the hit, so that a gate behind the obstacle does not count.
    pod.position = vector.lerp(from, pod.position, share)
  end
  local start = from + vec(0, 0, distance)
  pickups.collect(start, (pod.position - from) - vec(0, 0, distance * share))
  track.advance(distance * share, pod.position.z)
  measure()
  if obstacle then
    run.phase = "crashed"
    track.stop()
    game.set_outcome("lost")
    events.emit("space_cowboy.crashed", run.result, obstacle)
  end
end

---@param paused boolean
function run.set_paused(paused)
  if paused ~= run.paused then
    run.paused, world_speed = paused, paused and world.speed() or world_speed
    world.set_speed(paused and 0 or world_speed)
  end
end

function run.watch_for_pause()
  local focused = input.focused()
  if run.phase == "flying" then
    if had_focus and not focused then
      run.set_paused(true)
    elseif input.pressed("pause") then
      run.set_paused(not run.paused)
    end
  end
  had_focus = focused
end

return run
