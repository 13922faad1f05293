-- A ramp throws the pod along an arc. The arc is fixed to the track, so it clears the same things at any speed.

local animation = require("animation")
local pod = require("pod")
local run = require("run")
local track = require("track")

local tuning = data.space_cowboy.frontier.jumps

local NO_RAMPS = {}

---@class Ramp
---@field x number
---@field half_width number
---@field foot number Its distance along the track.
---@field length number
---@field flight number The metres from its foot to the landing.

local jumps = {
  ---@type Ramp? The one that the pod is in the air from.
  ramp = nil,
}

---@class (partial) Section
---@field ramps Ramp[]?

---@param section Section
---@param ramp Ramp
function jumps.add_ramp(section, ramp)
  section.ramps = section.ramps or {}
  table.insert(section.ramps, ramp)
end

--- The pod's height when it has flown a share of a jump.
---@param share number
---@return number
function jumps.height(share)
  return tuning.rest_height + 4 * tuning.height * share * (1 - share)
end

---@param from number
---@param to number
---@return Ramp?
local function ramp_between(from, to)
  for _, ramp in ipairs(track.section(track.crossed + 1).ramps or NO_RAMPS) do
    local is_in_line = math.abs(pod.position.x - ramp.x) < ramp.half_width + tuning.grace
    if is_in_line and to >= ramp.foot and from <= ramp.foot + ramp.length then
      return ramp
    end
  end
  return nil
end

---@param speed number Upward.
local function rise(speed)
  local velocity = pod.entity:velocity()
  pod.entity:set_velocity(vec(velocity.x, speed, velocity.z))
end

events.on("tick", function(dt)
  if not run.is_racing() then
    return
  end
  local reached = run.next_distance()
  if not jumps.ramp then
    jumps.ramp = ramp_between(run.distance(), reached)
    if not jumps.ramp then
      animation.climb = animation.climb * tuning.levelling
      return
    end
    events.emit("space_cowboy.jumped")
  end
  local share = (reached - jumps.ramp.foot) / jumps.ramp.flight
  if share < 1 then
    rise((jumps.height(share) - pod.position.y) / dt)
    animation.climb = math.lerp(tuning.pitch * (1 - 2 * share), animation.climb, tuning.levelling)
  else
    rise(-tuning.landing_speed)
    jumps.ramp = nil
    events.emit("space_cowboy.landed")
  end
end)

return jumps
