-- The lane is a winding path that obstacles keep clear of. It never asks for more than the pod can give.

local handling = data.space_cowboy.pod
local tuning = data.space_cowboy.track

local lane = {}

--- The widest S-bend that takes `seconds` and only a share of the pod's acceleration.
---@param seconds number
---@return number metres
function lane.widest_swerve(seconds)
  -- The peak of x'' + drag * x' over a smoothstep one metre wide. With little drag it is at the very start.
  local drag = handling.drag
  local peak = drag * seconds > 2 and 1.5 * drag / seconds + 6 / (drag * seconds ^ 3) or 6 / seconds ^ 2
  return math.max(0, tuning.lane.effort * handling.strafe_acceleration / peak)
end

---@param section Section
---@param x number Where the section before it left off.
---@return number[]
local function plan_lane(section, x)
  local seconds = section.length / math.max(section.speed, 1)
  local bends = math.clamp(math.floor(seconds / tuning.lane.bend_seconds), 1, tuning.lane.max_bends)
  local widest = lane.widest_swerve(seconds / bends)
  local limit = math.max(0, tuning.half_width - tuning.lane.edge_margin)
  local points = { x }
  for bend = 1, bends do
    local swerve = math.min(widest, limit) * random.number(tuning.lane.min_swerve, 1) * (random.chance(0.5) and 1 or -1)
    local is_under_way = section.start + section.length * (bend - 1) / bends >= 0
    if is_under_way then
      x = math.clamp(math.abs(x + swerve) > limit and x - swerve or x + swerve, -limit, limit)
    end
    points[bend + 1] = x
  end
  return points
end
lane.plan = rules.define("plan_lane", plan_lane)

---@param section Section
---@param along number Metres from the section's start.
---@return number x
function lane.at(section, along)
  local points = section.lane
  local place = math.clamp(along / section.length, 0, 1) * (#points - 1)
  local bend = math.min(math.floor(place), #points - 2)
  local share = place - bend
  return points[bend + 1] + (points[bend + 2] - points[bend + 1]) * share * share * (3 - 2 * share)
end

--- Whether a circle leaves the pod its way along the lane.
---@param section Section
---@param x number
---@param along number
---@param radius number
---@return boolean
function lane.is_clear_of(section, x, along, radius)
  local reach = radius + handling.hit_box[3] / 2
  local room = radius + handling.hit_box[1] / 2 + section.clearance
  local before, beside, after =
    lane.at(section, along - reach), lane.at(section, along), lane.at(section, along + reach)
  return x + room < math.min(before, beside, after) or x - room > math.max(before, beside, after)
end

return lane
