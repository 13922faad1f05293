-- Frontier's sections are long and full, so each is built only as it comes out of the fog, and what the pod has
-- passed goes before its section does. Every collider costs time in every step.

local run = require("run")
local track = require("track")

local tuning = data.space_cowboy.frontier.upkeep

track.far_enough = tuning.metres_ahead

local function clear_behind()
  for _, entity in ipairs(track.section(track.crossed + 1).entity:children()) do
    if entity:to_world().z > tuning.metres_behind then
      if entity:has_tag("obstacle") or entity:has_tag("pickup") or entity:has_tag("hazard") then
        entity:destroy()
      end
    end
  end
end

events.on("step", function()
  if run.phase == "flying" and run.steps % tuning.steps_between == 0 then
    track.far_enough = math.max(tuning.metres_ahead, track.scroll_speed * tuning.seconds_ahead)
    track.fill()
    clear_behind()
  end
end)
