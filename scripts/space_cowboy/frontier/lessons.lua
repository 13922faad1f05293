-- The first ride teaches the controls, one at a time. Each lesson stays until the player has done it, and one
-- that a crash cuts short comes back in the next ride. They change nothing on the track.

local boost = require("frontier.boost")
local pod = require("pod")
local run = require("run")
local tally = require("frontier.tally")

local tuning = data.space_cowboy.frontier.lessons

local lessons = {
  ---@type string? The one to show.
  current = nil,
  --- Whether it has just been done.
  is_learnt = false,
}

local place, began_at, learnt_at, baseline = 1, 0, 0, 0

local function begin()
  local lesson = tuning.list[place]
  lessons.current = lesson and lesson.id
  lessons.is_learnt = false
  began_at = run.result.time
  baseline = lesson and lesson.stat and tally.get(lesson.stat) or 0
end

---@param lesson {id: string, stat: string?, goal: number}
---@return boolean
local function is_done(lesson)
  if lesson.stat then
    return tally.get(lesson.stat) - baseline >= lesson.goal
  end
  return run.result.time - began_at >= lesson.goal
end

events.on("space_cowboy.started", function()
  place = settings.autopilot and math.huge or (store.get("lessons learnt") or 0) + 1
  begin()
end)

events.on("tick", function(dt)
  local lesson = tuning.list[place]
  if not lesson or not run.is_racing() then
    return
  end
  tally.add(pod.strafe < 0 and "left_seconds" or "right_seconds", math.abs(pod.strafe) * dt)
  tally.reach("steered", math.min(tally.get("left_seconds"), tally.get("right_seconds")))
  if lessons.is_learnt then
    if run.result.time - learnt_at > tuning.pause_seconds then
      place = place + 1
      begin()
    end
  elseif is_done(lesson) then
    lessons.is_learnt = true
    learnt_at = run.result.time
    store.set("lessons learnt", place)
    events.emit("space_cowboy.lesson_learnt", lesson.id)
  elseif lesson.stat == "boost_seconds" and not boost.is_ready() and not boost.is_on then
    -- Nobody can learn to boost on an empty tank.
    boost.fuel = lesson.goal + 1
  end
end)

return lessons
