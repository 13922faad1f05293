-- How fast a trial goes: paused, slow, fast, or as a replay needs.

local replay = require("replay")
local session = require("session")

---@class Pace
---@field paused boolean
---@field gear ("slow"|"fast")?
local pace = { paused = false }

local style = data.puente.view

---@return ("seeking"|"slow")? part Nil unless a replay is on.
---@return number progress
function pace.replay_part()
  if session.trial and session.shown and session.shown.is_replay then
    return replay.part(session.trial, session.shown)
  end
  return nil, 0
end

--- A collapse is shown again by itself, once the wreckage has had time to fall.
---@return boolean
local function replay_is_due()
  local verdict, delay = session.verdict, math.round(style.replay.delay_seconds * 60)
  local due = verdict ~= nil and verdict.outcome == "lost" and game.tick() == verdict.tick + delay
  return due and session.shown == session.trial and session.can_replay()
end

function pace.update()
  if replay_is_due() then
    session.replay()
  end
  local trial, shown = session.trial, session.shown
  local chosen = pace.gear == "slow" and style.slow_speed or pace.gear == "fast" and style.fast_speed or 1
  if trial and shown then
    world.set_speed(pace.paused and 0 or shown.is_replay and replay.speed(trial, shown) or chosen)
  end
end

events.on("puente.trial_began", function()
  pace.paused = false
end)

return pace
