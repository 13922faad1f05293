-- Gold among the scatter. Each line of nuggets leads past an obstacle, near enough for a close shave.

local lane = require("lane")
local pickups = require("pickups")

local hit_box = data.space_cowboy.pod.hit_box
local kinds = data.space_cowboy.obstacles.kinds
local tuning = data.space_cowboy.frontier.gold

local ONLY_OBSTACLES = { layers = "obstacle" }

---@type {position: vector, radius: number}[] The scatter of the section that is being built.
local scatter = {}

events.on("space_cowboy.obstacle_placed", function(entity, id)
  if not entity:has_tag("set_piece") and not kinds[id].motion then
    table.insert(scatter, { position = entity:position(), radius = kinds[id].radius * entity:scale().x })
  end
end)

--- Lays a line that ends beside an obstacle, if the pod has room to fly it.
---@param section Section
---@param obstacle {position: vector, radius: number}
---@return boolean
local function lay_beside(section, obstacle)
  local along = -obstacle.position.z
  local toward_lane = math.sign(lane.at(section, along) - obstacle.position.x)
  local x = obstacle.position.x + toward_lane * (obstacle.radius + hit_box[1] / 2 + tuning.room)
  local length = section.speed * tuning.line_seconds
  if along < length or math.abs(x - lane.at(section, along)) > tuning.furthest_from_lane then
    return false
  end
  local way = {
    size = vec(hit_box[1], hit_box[2], 3 * length),
    position = section.entity:to_world(vec(x, 2, length / 2 - along)),
  }
  if #physics.overlap(way, ONLY_OBSTACLES) > 0 then
    return false
  end
  for nugget = 1, tuning.nuggets_per_line do
    pickups.spawn(section, "nugget", x, along - length * (1 - nugget / tuning.nuggets_per_line))
  end
  return true
end

events.on("space_cowboy.section_built", function(section)
  local lines = section.set_piece and tuning.lines_with_set_piece or tuning.lines
  for _, obstacle in ipairs(scatter) do
    if lines > 0 and lay_beside(section, obstacle) then
      lines = lines - 1
    end
  end
  scatter = {}
end)
