-- What a set piece is built with. `x` is metres right of the track's middle, and `along` metres from the section's
-- start. Everything is placed where it will be when the pod gets there, so what is off the lane is out of the way.

local hazards = require("frontier.hazards")
local jumps = require("frontier.jumps")
local lane = require("lane")
local pickups = require("pickups")
local regions = require("regions")
local spelling = require("spelling")

local hit_box = data.space_cowboy.pod.hit_box
local kinds = data.space_cowboy.obstacles.kinds
local props = data.space_cowboy.frontier.props

---@class Stage
---@field section Section
---@field start number Where the set piece begins.
---@field finish number
---@field speed number The speed at which it will be flown.
---@field gap number The metres to leave free on each side of the lane.
---@field edge number A little beyond the furthest that the pod can go to either side.
---@field side integer The side of the lane that has more room at `start`: -1 or 1.
---@field parent Entity
---@field origin vector Where `parent` is in the section.
---@field drift number How fast what is placed moves sideways as the pod passes, in m/s.
local Stage = {}
Stage.__index = Stage

---@class Placing
---@field y? number
---@field yaw? number
---@field scale? number|vector
---@field look? table In place of its own.
---@field anywhere? boolean Lets an obstacle be on the lane: the pod is to pass over or under it.

local NO_OPTIONS = {}
local WALL_MODEL_WIDTH, WALL_LENGTH, LONG_WALL_LENGTH, PIT_SIZE = 8, 9, 30, 8

---@param section Section
---@param piece table
---@return Stage
function Stage.new(section, piece)
  local start = section.length * piece.from
  return setmetatable({
    section = section,
    start = start,
    finish = section.length * piece.to,
    speed = math.max(section.speed, 1),
    gap = hit_box[1] / 2 + section.clearance + (piece.slack or 0),
    edge = data.space_cowboy.track.half_width + 3,
    side = lane.at(section, start) > 0 and -1 or 1,
    parent = section.entity,
    origin = vector.zero,
    drift = 0,
  }, Stage)
end

---@param along number
---@return number x
function Stage:lane(along)
  return lane.at(self.section, along)
end

--- Places at even steps from the start to the finish, both included.
---@param count number
---@return number[]
function Stage:rows(count)
  local rows, steps = {}, math.max(1, math.round(count) - 1)
  for step = 0, steps do
    table.insert(rows, math.lerp(self.start, self.finish, step / steps))
  end
  return rows
end

--- Rows that are about this many metres apart, so that a faster track has more of them.
---@param metres number
---@return number[]
function Stage:every(metres)
  return self:rows((self.finish - self.start) / metres + 1)
end

--- A stage on which everything moves as one, about a pivot.
---@param x number
---@param along number
---@param path HazardPath
---@param options? {y: number?, drift: number?}
---@return Stage
function Stage:moving(x, along, path, options)
  options = options or NO_OPTIONS
  local moving = table.clone(self)
  moving.origin = vec(x, options.y or 0, -along)
  moving.drift = options.drift or 0
  moving.parent = hazards.add(self.section, moving.origin, path)
  return moving
end

--- Whether an obstacle would leave the lane open.
---@param id string A kind of obstacle.
---@param x number
---@param along number
---@param scale? number
---@param drift? number Its sideways speed.
---@return boolean
function Stage:fits(id, x, along, scale, drift)
  if not kinds[id] then
    return false
  end
  local radius = kinds[id].radius * (scale or 1)
  local passing_seconds = (radius + hit_box[3] / 2) / self.speed
  return lane.is_clear_of(self.section, x, along, radius + (drift or self.drift) * passing_seconds)
end

--- Adds an obstacle, unless it would block the lane or a mod has removed its kind.
---@param id string? A kind of obstacle.
---@param x number
---@param along number
---@param options? Placing
---@return Entity?
function Stage:put(id, x, along, options)
  options = options or NO_OPTIONS
  local kind = kinds[id]
  if id and not kind then
    spelling.expect_obstacle("put: kind", id)
  end
  if
    not id
    or not kind
    or not (
      options.anywhere or self:fits(id, x, along, options.scale --[[@as number?]])
    )
  then
    return nil
  end
  local entity = world.spawn({
    parent = self.parent,
    tags = { "obstacle", "set_piece", id },
    position = vec(x, options.y or 0, -along) - self.origin,
    rotation = vec(0, options.yaw or 0, 0),
    scale = options.scale,
    look = options.look or kind.look,
    collider = kind.collider,
  })
  events.emit("space_cowboy.obstacle_placed", entity, id, self.section)
  return entity
end

--- A kind of obstacle that the region's scatter has.
---@return string?
function Stage:any_kind()
  return rules.call("space_cowboy.obstacle_kind", self.section)
end

--- Adds something that is only for show.
---@param id string A key of `props` in data/frontier.json, which is also its tag.
---@param x number
---@param along number
---@param options? Placing
---@return Entity
function Stage:prop(id, x, along, options)
  options = options or NO_OPTIONS
  return world.spawn({
    parent = self.parent,
    tags = id,
    position = vec(x, options.y or 0, -along) - self.origin,
    scale = options.scale,
    look = props[id] or error("data/frontier.json: props: there is no " .. tostring(id), 2),
  })
end

--- Shows the way through. It is larger on a faster track, where it must be seen from further off.
---@param along number
function Stage:arrow(along)
  local size = math.clamp(self.speed / 130, 0.8, 1.5)
  self:prop("arrow", self:lane(along), along - 3, { scale = size })
end

--- A wall between two points, in the region's style.
---@param x number
---@param along number
---@param end_x number
---@param end_along number
function Stage:wall(x, along, end_x, end_along)
  local across, ahead = end_x - x, end_along - along
  local length = math.sqrt(across ^ 2 + ahead ^ 2)
  local count = math.ceil(length / (math.abs(ahead) > math.abs(across) and LONG_WALL_LENGTH or WALL_LENGTH))
  local options = {
    yaw = math.atan2(ahead, across),
    scale = vec(length / count / WALL_MODEL_WIDTH, 1, 1),
    look = regions.get(self.section.region).wall,
    anywhere = true,
  }
  for segment = 1, count do
    local share = (segment - 0.5) / count
    self:put("wall", x + across * share, along + ahead * share, options)
  end
end

--- A wall from edge to edge.
---@param along number
---@param openings {x: number, half_width: number}[]
function Stage:wall_across(along, openings)
  table.sort(openings, function(a, b)
    return a.x < b.x
  end)
  local x = -self.edge
  for _, opening in ipairs(openings) do
    if opening.x - opening.half_width > x + 1 then
      self:wall(x, along, opening.x - opening.half_width, along)
    end
    x = opening.x + opening.half_width
  end
  if self.edge > x + 1 then
    self:wall(x, along, self.edge, along)
  end
end

--- A bed of spikes, low enough to jump.
---@param left number
---@param right number
---@param from number
---@param to number
function Stage:pit(left, right, from, to)
  local columns, rows = math.ceil((right - left) / (1.5 * PIT_SIZE)), math.ceil((to - from) / (8 * PIT_SIZE))
  local width, length = (right - left) / columns, (to - from) / rows
  local options = { scale = vec(width / PIT_SIZE, 1, length / PIT_SIZE), anywhere = true }
  for column = 1, columns do
    for row = 1, rows do
      self:put("pit", left + (column - 0.5) * width, from + (row - 0.5) * length, options)
    end
  end
end

--- A ramp whose foot is at `along`.
---@param x number
---@param along number
---@param half_width number
---@param seconds number Of flight.
---@return number flight How many metres the jump covers.
function Stage:ramp(x, along, half_width, seconds)
  local flight = seconds * self.speed
  local length = flight * data.space_cowboy.frontier.jumps.ramp_share
  self:prop("ramp", x, along, { scale = vec(2 * half_width, 1, length) })
  local ramp = { x = x, half_width = half_width, foot = self.section.start + along, length = length, flight = flight }
  jumps.add_ramp(self.section, ramp)
  return flight
end

---@param id string A kind of pickup.
---@param x number
---@param along number
---@param height? number
function Stage:pickup(id, x, along, height)
  pickups.spawn(self.section, id, x, along, height)
end

--- A straight line of nuggets.
---@param x number
---@param from number
---@param to number
---@param count integer
function Stage:gold(x, from, to, count)
  for place = 1, count do
    self:pickup("nugget", x, math.lerp(from, to, (place - 0.5) / count))
  end
end

return Stage
