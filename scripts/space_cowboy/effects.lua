-- The pod's shadow, dust, speed streaks and sparks, and the weather.

local pod = require("pod")
local regions = require("regions")
local run = require("run")
local scenery = require("scenery")
local track = require("track")

local tuning = data.space_cowboy.effects

local effects = {}

---@type Entity
local shadow = nil

--- A copy of an emitter that blows backward with the track.
---@param stream {emitter: table, share_of_speed: number, max_speed: number, fall: number?}
---@return table
local function in_the_wind(stream)
  local emitter, speed = table.clone(stream.emitter), run.phase == "flying" and track.speed() or 0
  emitter.velocity = vec(0, -(stream.fall or 0), math.min(speed * stream.share_of_speed, stream.max_speed))
  return emitter
end

--- The sun's shadows are off at low quality, so the pod has one of its own, which spreads as it rises.
---@return vector position
---@return number scale
local function shadow_pose()
  local position = pod.entity:position()
  return position * vec(1, 0, 1), 1 + math.max(0, position.y) * tuning.shadow.spread_per_height
end

function effects.step()
  local position, scale = shadow_pose()
  shadow:set_position(position)
  shadow:set_scale(scale)
end

--- Brings the effects up to date with the phase, the speed and the data.
function effects.refresh()
  local region = regions.get(scenery.region)
  world.destroy_all("streaks")
  world.destroy_all("weather")
  world.destroy_all("shadow")
  if run.phase ~= "crashed" then
    local position, scale = shadow_pose()
    shadow = world.spawn(tuning.shadow.blueprint, { position = position, scale = scale })
    local dust = in_the_wind(tuning.dust)
    dust.color = region.dust_color or dust.color
    pod.entity:set_emitter(dust)
  end
  if region.weather and not game.reduced_motion() then
    world.spawn({ tags = "weather", emitter = in_the_wind(region.weather) })
  end
  if run.phase == "flying" and not game.reduced_motion() then
    local streaks = in_the_wind(tuning.streaks)
    streaks.count = streaks.velocity.z * tuning.streaks.count_per_speed
    world.spawn({ tags = "streaks", emitter = streaks })
  end
end

events.on("space_cowboy.started", effects.refresh)
events.on("space_cowboy.section", effects.refresh)
events.on("space_cowboy.region_entered", effects.refresh)
events.on("space_cowboy.crashed", effects.refresh)

events.on("space_cowboy.close_shave", function(_, side)
  local sparks = table.clone(tuning.close_shave)
  sparks.position = pod.position + vec(side * data.space_cowboy.pod.hit_box[1] / 2, 0, 0)
  particles.emit(sparks)
end)

return effects
