-- How a ghost's path is written: printable letters of 6 bits, a few for each sample. A change spoils saved ghosts.
-- In Classic every pod is level with the track, so a sample is x and z. In Frontier pods jump and boost, so it is
-- x, y and the distance along the track.

local mode = require("mode")
local track = require("track")

local FIRST_LETTER = 48
local X_PER_METRE, Y_PER_METRE, Z_PER_METRE, DISTANCE_PER_METRE = 32, 4, 1.5, 8
local START_OFFSET = 32

local trail = { letters = mode.is_frontier and 7 or 3 }

---@param number number
---@param count integer
---@return string
local function write(number, count)
  local rest, letters = math.clamp(math.round(number), 0, 64 ^ count - 1), ""
  for _ = 1, count do
    letters = string.char(FIRST_LETTER + rest % 64) .. letters
    rest = math.floor(rest / 64)
  end
  return letters
end

---@param path string
---@param first integer
---@param count integer
---@return integer
local function read(path, first, count)
  local number = 0
  for place = first, first + count - 1 do
    number = number * 64 + string.byte(path, place) - FIRST_LETTER
  end
  return number
end

---@param position vector The pod's, now.
---@return string
function trail.encode(position)
  local x = write(position.x * X_PER_METRE + 2048, 2)
  if not mode.is_frontier then
    return x .. write(position.z * Z_PER_METRE + 32, 1)
  end
  local distance = track.travelled - position.z + START_OFFSET
  return x .. write(position.y * Y_PER_METRE, 1) .. write(distance * DISTANCE_PER_METRE, 4)
end

--- Where a sample lies in the world, now.
---@param path string
---@param index integer From 0.
---@return vector
function trail.decode(path, index)
  local first = index * trail.letters + 1
  local x = (read(path, first, 2) - 2048) / X_PER_METRE
  if not mode.is_frontier then
    return vec(x, data.space_cowboy.ghost.height, (read(path, first + 2, 1) - 32) / Z_PER_METRE)
  end
  local distance = read(path, first + 3, 4) / DISTANCE_PER_METRE - START_OFFSET
  return vec(x, read(path, first + 2, 1) / Y_PER_METRE, track.travelled - distance)
end

--- Whether a value from a stranger is a path of this mode's.
---@param path any
---@return boolean
function trail.is_valid(path)
  return type(path) == "string" and #path > 0 and #path % trail.letters == 0 and not string.find(path, "[^0-o]")
end

return trail
