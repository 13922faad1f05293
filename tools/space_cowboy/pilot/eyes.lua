-- What the pilot sees. It notices a thing once its top is on the screen, with nothing in front of it.
-- It judges motion by comparing two glances, and misjudges places more the further off they are.

local pod = require("space_cowboy.pod")
local track = require("space_cowboy.track")

local kinds = data.space_cowboy.obstacles.kinds
local tuning = data.pilot.pilot

local eyes = {}

---@class Sight
---@field what "obstacle"|"ramp"|"arrow"|"nugget"|"fuel"|"star"
---@field x number Where it will be when the pod gets there.
---@field half_width number
---@field from number The seconds until the pod is level with it.
---@field to number The seconds until the pod is past it.
---@field is_low boolean Whether a jump clears it.

local ONLY_OBSTACLES = { layers = "obstacle" }
local POD_LENGTH, POD_BOTTOM, POD_TOP, JUMP_CLEARS = 3.6, 1.2, 2.9, 5.8

--- For each tag: what the pilot takes it for, and its half size at a scale of 1 unless it is an obstacle.
local SIGNS = {
  { tag = "obstacle", what = "obstacle" },
  { tag = "warning", what = "obstacle", half = vec(2.6, 8, 2.6) },
  { tag = "stripe", what = "obstacle", half = vec(0.5, 3, 1.6) },
  { tag = "ramp", what = "ramp", half = vec(0.5, 2, 0) },
  { tag = "arrow", what = "arrow", half = vec(0, 9, 0) },
  { tag = "pickup:nugget", what = "nugget", half = vec(1, 1, 0) },
  { tag = "pickup:fuel", what = "fuel", half = vec(1, 1, 0) },
  { tag = "pickup:star", what = "star", half = vec(1, 1, 0) },
}

---@type table<Entity, {offset: vector, half: vector, place: vector, bias: number, time: number}>
local noticed = {}

--- The middle of an obstacle's bulk in its own coordinates, and half of the box around it in the world's.
---@param entity Entity
---@return vector offset
---@return vector half
local function bulk(entity)
  for id, kind in pairs(kinds) do
    if entity:has_tag(id) then
      local shape = kind.collider
      local offset = shape.position and vec(unpack(shape.position)) or vector.zero
      if not shape.size then
        return offset, vec(shape.radius, shape.radius + (shape.length or 0) / 2, shape.radius) * entity:scale()
      end
      local centre, half = entity:to_world(offset), vector.zero
      for _, axis in ipairs({ vec(shape.size[1], 0, 0), vec(0, shape.size[2], 0), vec(0, 0, shape.size[3]) }) do
        half = half + vector.abs(entity:to_world(offset + axis / 2) - centre)
      end
      return offset, half
    end
  end
  return vector.zero, vector.one
end

---@param entity Entity
---@param top vector
---@return boolean
local function is_visible(entity, top)
  local width, height = draw.size()
  local point, in_front = camera.to_screen(top)
  if not in_front or top.y < 0 or point.x < 0 or point.x > width or point.y < 0 or point.y > height then
    return false
  end
  local line = top - camera.position()
  local blocker = physics.raycast(camera.position(), line, vector.magnitude(line) - 3, ONLY_OBSTACLES)
  return blocker == nil or blocker == entity
end

---@param entity Entity
---@param sign table
---@return table? memory
local function notice(entity, sign)
  local offset, half = vector.zero, sign.half and sign.half * entity:scale()
  if not half then
    offset, half = bulk(entity)
  end
  local centre = entity:to_world(offset)
  if not is_visible(entity, centre + vec(0, half.y, 0)) then
    return nil
  end
  return { offset = offset, half = half, bias = random.number(-1, 1) }
end

---@param entity Entity
---@param sign table
---@param memory table
---@return Sight?
local function judge(entity, sign, memory)
  local centre, half = entity:to_world(memory.offset), memory.half
  local place = centre - vec(0, 0, track.travelled)
  local velocity = memory.place and (place - memory.place) / (game.time() - memory.time) or vector.zero
  memory.place, memory.time = place, game.time()

  local distance, closing = pod.position.z - centre.z, math.max(1, track.scroll_speed + velocity.z)
  local reach = half.z + POD_LENGTH / 2
  local seconds = math.max(0, distance / closing)
  local later = centre + velocity * seconds
  if sign.what == "obstacle" and (later.y - half.y > POD_TOP or later.y + half.y < POD_BOTTOM) then
    return nil
  end
  return {
    what = sign.what,
    x = later.x + memory.bias * tuning.errors.metres_per_metre * math.abs(distance),
    half_width = half.x,
    from = (distance - reach) / closing,
    to = (distance + reach) / closing,
    is_low = centre.y + half.y < JUMP_CLEARS,
  }
end

---@return Sight[]
function eyes.look()
  local range = math.max(track.scroll_speed, track.speed()) * tuning.sight_seconds
  local middle = vec(0, 0, pod.position.z - range / 2)
  local sights, remembered = {}, {}
  for _, sign in ipairs(SIGNS) do
    for _, entity in ipairs(world.within(sign.tag, middle, range / 2 + 25)) do
      local memory = noticed[entity] or notice(entity, sign)
      if memory then
        remembered[entity] = memory
        sights[#sights + 1] = judge(entity, sign, memory)
      end
    end
  end
  noticed = remembered
  return sights
end

return eyes
