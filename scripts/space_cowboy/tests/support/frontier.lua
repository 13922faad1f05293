-- Ways to arrange a Frontier ride for a spec.

local course = require("tests.support.course")
local track = require("track")

local frontier = {}

--- A test's options for Frontier, with the lessons already learnt.
function frontier.options(options)
  options = table.clone(options or {})
  options.level = options.level or "frontier"
  options.saved = table.clone(options.saved or {})
  options.saved["lessons learnt"] = options.saved["lessons learnt"] or 99
  return options
end

function frontier.test(name, body, options)
  spec.test(name, body, frontier.options(options))
end

--- Nothing on the track, now or later, and a pod that does not sway.
function frontier.clear()
  course.clear()
  data.space_cowboy.pod.sway.acceleration = { 0, 0 }
  data.space_cowboy.pickups.kinds.fuel.chance = 0
  rules.wrap("space_cowboy.next_section", function(inner, ...)
    local plan = inner(...)
    plan.set_piece = nil
    return plan
  end)
  world.destroy_all("pickup")
end

--- Moves the track on without flying it, and calls `visit` with each section that the pod comes to.
function frontier.skip_to(index, visit)
  while track.crossed + 1 < index do
    track.advance(track.section(track.crossed + 1).finish - track.travelled + 0.01, 0)
    if visit then
      visit(track.section(track.crossed + 1))
    end
  end
end

--- Saved data in which this many bounties are collected, none of them the game's own.
function frontier.collected(count)
  local done = {}
  for number = 1, count do
    done["other " .. number] = true
  end
  return done
end

function frontier.last_request()
  local requests = spec.observe().requests
  return requests[#requests]
end

return frontier
