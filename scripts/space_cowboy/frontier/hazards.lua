-- The moving parts of set pieces. They follow the pod's progress rather than the clock, so each is in its planned
-- place when the pod arrives, however hard the player has boosted. That keeps the lane open.

local run = require("run")

local tuning = data.space_cowboy.frontier.hazards

local hazards = {}

--- `eta` is the seconds until the pod arrives, at the section's own speed, and is negative once it has passed.
--- The offset is from the planned place, so it is zero when `eta` is.
---@alias HazardPath fun(eta: number): offset: vector, rotation: vector?

---@class Hazard
---@field entity Entity
---@field home vector
---@field distance number Along the track.
---@field speed number Its section's.
---@field path HazardPath

---@type Hazard[]
local all = {}

---@param hazard Hazard
---@param eta number
local function pose(hazard, eta)
  local offset, rotation = hazard.path(eta)
  hazard.entity:set_position(hazard.home + offset)
  if rotation then
    hazard.entity:set_rotation(rotation)
  end
end

--- Returns an entity that follows a path, and carries whatever is spawned under it.
---@param section Section
---@param home vector Its planned place in the section.
---@param path HazardPath
---@return Entity
function hazards.add(section, home, path)
  local offset, rotation = path(tuning.lead_seconds)
  local entity =
    world.spawn({ parent = section.entity, tags = "hazard", position = home + offset, rotation = rotation })
  local speed = math.max(section.speed, 1)
  table.insert(all, { entity = entity, home = home, distance = section.start - home.z, speed = speed, path = path })
  return entity
end

events.on("tick", function()
  if not run.is_racing() then
    return
  end
  local reached = run.next_distance()
  for place = #all, 1, -1 do
    local hazard = all[place]
    local eta = (hazard.distance - reached) / hazard.speed
    if eta < tuning.lead_seconds then
      if eta > -tuning.trail_seconds and hazard.entity:exists() then
        pose(hazard, eta)
      else
        table.remove(all, place)
      end
    end
  end
end)

return hazards
