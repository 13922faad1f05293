-- The ticks of the last crossing or collapse, which the runtime can save as a GIF.

local clip = {}

local timing = data.puente.view.gif
local TICKS_PER_SECOND = 60

--- `to` is nil while the traffic is on its way, and may be still to come.
---@type {from: integer, to: integer?}?
local ticks = nil
local trial_began_at = 0

---@param seconds number
---@return integer
local function tick_in(seconds)
  return game.tick() + math.round(seconds * TICKS_PER_SECOND)
end

--- The world is about to be cleared, so the clip goes no further.
local function cut()
  if ticks then
    ticks.to = math.min(ticks.to or math.huge, game.tick() - 1)
    ticks = ticks.to > ticks.from and ticks or nil
  end
end

---@return boolean
function clip.exists()
  return ticks ~= nil
end

function clip.save()
  local from, to = assert(ticks).from, assert(ticks).to
  game.save_gif({ from = from, to = math.min(to or math.huge, game.tick()) })
end

local function end_soon()
  if ticks then
    ticks.to = tick_in(timing.tail_seconds)
  end
end

events.on("puente.building", cut)

events.on("puente.trial_began", function()
  cut()
  trial_began_at = game.tick()
end)

events.on("puente.stepped", function(trial)
  if trial.steps == trial.departure and not trial.is_replay then
    ticks = { from = math.max(trial_began_at, tick_in(-timing.lead_seconds)) }
  end
end)

-- A bridge can fall before any traffic has set off.
events.on("puente.joint_broke", function(trial)
  if not trial.is_replay and trial.phase == 0 then
    if trial.broken == 1 then
      ticks = { from = math.max(trial_began_at, tick_in(-timing.lead_seconds)) }
    end
    end_soon()
  end
end)

events.on("puente.won", end_soon)
events.on("puente.lost", end_soon)

return clip
