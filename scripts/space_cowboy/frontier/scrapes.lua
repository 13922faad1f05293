-- Not every touch ends a ride. A boost smashes what is fragile, and a glancing touch is only a scrape.

local boost = require("frontier.boost")
local collisions = require("collisions")
local perks = require("frontier.perks")
local pod = require("pod")
local run = require("run")

local hit_box = data.space_cowboy.pod.hit_box
local tuning = data.space_cowboy.frontier.scrapes

local ONLY_TOUCHED = { tag = "touched" }

local last_scrape = -math.huge

---@param obstacle Entity
---@return boolean
local function is_fragile(obstacle)
  for _, id in ipairs(tuning.fragile) do
    if obstacle:has_tag(id) then
      return true
    end
  end
  return false
end

--- Whether a pod without its wing tips, flying straight on from here, would hit the obstacle.
---@param obstacle Entity
---@param position vector
---@return boolean
local function blocks(obstacle, position)
  local width = math.max(0.2, hit_box[1] - 2 * tuning.wing_tip * perks.factor("graze"))
  local core = { size = vec(width, hit_box[2], hit_box[3]), position = position }
  obstacle:add_tag("touched")
  local hit = physics.sweep(core, vec(0, 0, -tuning.depth), ONLY_TOUCHED)
  obstacle:remove_tag("touched")
  return hit ~= nil
end

--- The side of the pod on which a glancing touch was, or nil for a square hit.
---@param obstacle Entity
---@return integer?
local function glancing_side(obstacle)
  local touch = collisions.touch
  if math.abs(touch.normal.x) > tuning.sideways_normal then
    return touch.normal.x > 0 and -1 or 1
  elseif blocks(obstacle, touch.position) then
    return nil
  end
  return blocks(obstacle, touch.position + vec(hit_box[1] / 2, 0, 0)) and 1 or -1
end

-- This wrapper is inside those of mods, so a mod's shield is not spent on a scrape.
rules.wrap("space_cowboy.is_fatal", function(inner, obstacle)
  if is_fragile(obstacle) and (boost.is_on or perks.has("plough")) then
    events.emit("space_cowboy.smashed", obstacle)
    return false
  end
  local side = glancing_side(obstacle)
  if not side then
    return inner(obstacle)
  end
  obstacle:add_tag("scraped")
  local velocity = pod.entity:velocity()
  pod.entity:set_velocity(vec(-side * tuning.rebound, velocity.y, velocity.z))
  if run.result.time - last_scrape > tuning.seconds_between then
    last_scrape = run.result.time
    events.emit("space_cowboy.scraped", obstacle, side)
  end
  return false
end)
