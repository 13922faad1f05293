-- Turns a car's look and smoke round, for a train that runs from right to left.

local mirror = {}

---@param point number[]|vector
---@return vector
local function flipped(point)
  if type(point) == "table" then
    return vec(-point[1], point[2], point[3] or 0)
  end
  return point * vec(-1, 1, 1)
end

--- A copy of a part of a look, or of an emitter.
---@param part table
---@return table
function mirror.part(part)
  local copy = table.clone(part)
  copy.position = part.position and flipped(part.position)
  copy.velocity = part.velocity and flipped(part.velocity)
  if type(part.rotation) == "number" then
    copy.rotation = -part.rotation
  end
  if part.points then
    copy.points = {}
    for place, point in ipairs(part.points) do
      copy.points[place] = flipped(point)
    end
  end
  return copy
end

---@param look table One part, or a list of them.
---@return table
function mirror.look(look)
  local parts = {}
  for place, part in ipairs(look[1] and look or { look }) do
    parts[place] = mirror.part(part)
  end
  return parts
end

return mirror
