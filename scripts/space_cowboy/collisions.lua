-- Hits and close shaves. The pod's box is swept along all of a step's motion, so nothing can tunnel through it.

local pod = require("pod")

local tuning = data.space_cowboy.pod

local collisions = {
  close_shaves = 0,
  --- The touch that `is_fatal` is being asked about: where the pod was, and the normal of the obstacle's surface.
  --- The normal is zero if the two overlapped from the start of the step.
  touch = { position = vector.zero, normal = vector.zero },
}

local ONLY_OBSTACLES = { layers = "obstacle" }

local box = {}
---@type Entity? What the pod is brushing past.
local beside = nil

--- Whether touching something on the obstacle layer ends the run. If not, the pod smashes through it,
--- or slides past it if it has been given the tag `scraped`.
---@param _obstacle Entity
---@return boolean
local function is_fatal(_obstacle)
  return true
end
local is_fatal_rule = rules.define("is_fatal", is_fatal)

---@param from vector
---@param motion vector
---@param margin number
---@return Entity? obstacle
---@return number distance
---@return vector normal
local function sweep(from, motion, margin)
  box.position, box.size = from, vec(tuning.hit_box[1] + 2 * margin, tuning.hit_box[2], tuning.hit_box[3])
  local obstacle, distance, _, normal = physics.sweep(box, motion, ONLY_OBSTACLES)
  return obstacle, distance, normal
end

---@param near Entity?
---@param position vector
local function note_close_shave(near, position)
  if beside and beside ~= near and beside:exists() and beside:has_tag("obstacle") and not beside:has_tag("scraped") then
    collisions.close_shaves = collisions.close_shaves + 1
    events.emit("space_cowboy.close_shave", beside, beside:to_world().x < position.x and -1 or 1)
  end
  beside = near
end

---@param from vector The pod's position before the step.
---@param to vector Its position now.
---@param scrolled number How far the track moved in the step.
---@return Entity? obstacle What it crashed into.
---@return number share How much of the step passed before that.
function collisions.check(from, to, scrolled)
  -- The obstacles have moved already, so the place where the pod began has moved with them.
  local start = from + vec(0, 0, scrolled)
  local motion = to - start
  local near = sweep(start, motion, tuning.close_shave_distance * pod.handling.shave)
  while near do
    local obstacle, distance, normal = sweep(start, motion, 0)
    if not obstacle then
      break
    end
    local share = distance > 0 and distance / vector.magnitude(motion) or 0
    collisions.touch.position = start + motion * share
    collisions.touch.normal = distance > 0 and normal or vector.zero
    if is_fatal_rule(obstacle) then
      return obstacle, share
    elseif obstacle:exists() and obstacle:has_tag("scraped") then
      obstacle:set_colliding(false)
    else
      obstacle:destroy()
    end
  end
  note_close_shave(near, to)
  return nil, 1
end

return collisions
