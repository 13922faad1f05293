-- Obstacles whose kind has a `motion` move about the place that they were given.

local movers = {}

---@class Mover
---@field entity Entity
---@field kind string
---@field home vector Its place in its section.

---@type Mover[]
local all = {}

--- How far a mover is from home. By default it swings from side to side.
---@param mover Mover
---@param time number Seconds of the ride.
---@return vector
local function obstacle_offset(mover, time)
  local kind = data.space_cowboy.obstacles.kinds[mover.kind]
  local motion = kind and kind.motion
  if not motion then
    return vector.zero
  end
  -- Its place sets its phase, so that neighbours are out of step.
  return vec((motion.reach or 0) * math.sin(2 * math.pi * time / (motion.seconds or 2) + mover.home.z), 0, 0)
end
local offset_rule = rules.define("obstacle_offset", obstacle_offset)

---@param entity Entity
---@param kind string
function movers.add(entity, kind)
  table.insert(all, { entity = entity, kind = kind, home = entity:position() })
end

---@param time number Seconds of the ride.
function movers.step(time)
  for place = #all, 1, -1 do
    local mover = all[place]
    if mover.entity:exists() then
      mover.entity:set_position(mover.home + offset_rule(mover, time))
    else
      table.remove(all, place)
    end
  end
end

return movers
