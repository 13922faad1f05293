-- Dust, speed streaks and sparks.

local pod = require("pod")
local run = require("run")
local track = require("track")

local tuning = data.space_cowboy.effects

local effects = {}

--- A copy of an emitter that blows backward with the track.
---@param stream {emitter: table, share_of_speed: number, max_speed: number}
---@return table
local function in_the_wind(stream)
  local emitter, speed = table.clone(stream.emitter), run.phase == "flying" and track.speed() or 0
  emitter.velocity = vec(0, 0, math.min(speed * stream.share_of_speed, stream.max_speed))
  return emitter
end

--- Brings the emitters up to the track's speed.
function effects.refresh()
  world.destroy_all("streaks")
  if run.phase ~= "crashed" then
    pod.entity:set_emitter(in_the_wind(tuning.dust))
  end
  if run.phase == "flying" and not game.reduced_motion() then
    local streaks = in_the_wind(tuning.streaks)
    streaks.count = streaks.velocity.z * tuning.streaks.count_per_speed
    world.spawn({ tags = "streaks", emitter = streaks })
  end
end

events.on("space_cowboy.started", effects.refresh)
events.on("space_cowboy.section", effects.refresh)
events.on("space_cowboy.crashed", effects.refresh)

events.on("space_cowboy.close_shave", function(_, side)
  local sparks = table.clone(tuning.close_shave)
  sparks.position = pod.position + vec(side * data.space_cowboy.pod.hit_box[1] / 2, 0, 0)
  particles.emit(sparks)
end)

return effects
