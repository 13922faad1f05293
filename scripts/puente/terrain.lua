-- The ground, and the track that lies on it. Only the train touches them.

local grid = require("grid")

local terrain = { WEST = -50, EAST = 49 }

local constants = data.puente.physics
--- Ground this close to the running surface carries track.
local LEVEL_WITHIN = 0.2
--- How far the ground goes on past each end of the level, and below its surface.
local BEYOND = 70
--- How far into the rock a beam may reach.
local GRAZE = 0.6

---@param level PuenteLevel
---@param x number
---@return number
function terrain.height(level, x)
  local place = math.clamp(x, terrain.WEST, terrain.EAST) - terrain.WEST + 1
  local west = math.floor(place)
  return math.lerp(level.heights[west], level.heights[west + 1] or level.heights[west], place - west)
end

--- The height of the track on the bank that `x` belongs to.
---@param level PuenteLevel
---@param x number
---@return number
function terrain.bank(level, x)
  return x <= 0 and level.surface or level.far_surface
end

---@param level PuenteLevel
---@param x number
---@return boolean
function terrain.has_track(level, x)
  return math.abs(terrain.height(level, x) - terrain.bank(level, x)) <= LEVEL_WITHIN
end

--- Whether part of a beam lies inside the rock. A beam may graze it, as it must to reach an anchor in a cliff.
---@param level PuenteLevel
---@param beam Beam
---@return boolean
function terrain.buries(level, beam)
  local samples = math.max(1, math.ceil(vector.magnitude(beam.to - beam.from) * 4))
  for sample = 0, samples do
    local at = grid.to_world(vector.lerp(beam.from, beam.to, sample / samples))
    local west, east = terrain.height(level, at.x - GRAZE), terrain.height(level, at.x + GRAZE)
    if at.y + GRAZE < math.min(west, terrain.height(level, at.x), east) then
      return true
    end
  end
  return false
end

--- Where the near bank and the far bank end.
---@param level PuenteLevel
---@return number west
---@return number east
function terrain.gap(level)
  local west, east = math.floor(grid.to_world(vector.zero).x), math.ceil(grid.to_world(vec(grid.COLUMNS, 0)).x)
  while west < 0 and terrain.has_track(level, west + 1) do
    west = west + 1
  end
  while east > west and terrain.has_track(level, east - 1) do
    east = east - 1
  end
  return west, east
end

--- The short pieces of track from each anchor at road level to the bank beside it.
---@param level PuenteLevel
---@return {from: number, to: number}[]
function terrain.sills(level)
  local sills = {}
  for _, anchor in ipairs(level.anchors) do
    local x = grid.to_world(anchor).x
    local row = x <= 0 and level.road_row or level.far_row
    for direction = -1, anchor.y == row and 1 or -2, 2 do
      for reach = 0.5, constants.sill_reach do
        local bank = x + direction * reach
        if terrain.has_track(level, bank) then
          sills[#sills + 1] = { from = math.min(x, bank), to = math.max(x, bank) }
          break
        end
      end
    end
  end
  return sills
end

--- The places at which to sample the ground for drawing: few on the flat, and many on cliffs.
---@param level PuenteLevel
---@return number[]
function terrain.samples(level)
  local xs = {}
  for x = terrain.WEST - BEYOND, terrain.EAST + BEYOND do
    local here = terrain.height(level, x)
    local parts = math.min(4, math.ceil(math.abs(terrain.height(level, x + 1) - here)))
    local is_needed = here ~= terrain.height(level, x - 1) or x % (math.abs(x) < terrain.EAST and 2 or 10) == 0
    for part = 0, math.max(parts, is_needed and 1 or 0) - 1 do
      table.insert(xs, x + part / math.max(parts, 1))
    end
  end
  return xs
end

---@param collider table
---@return table
local function solid(collider)
  collider.layer, collider.hits, collider.friction = "ground", "train", constants.friction
  return collider
end

--- One convex piece for each straight stretch, so that wheels meet no seams on the flat.
---@param level PuenteLevel
function terrain.spawn(level)
  local colliders, from = {}, terrain.WEST - BEYOND
  for x = terrain.WEST, terrain.EAST + BEYOND do
    local here, before = terrain.height(level, x), terrain.height(level, from)
    local bends = here - terrain.height(level, x - 1) ~= terrain.height(level, x + 1) - here
    if bends or x == terrain.EAST + BEYOND then
      local bottom = math.min(here, before) - BEYOND
      local points = { vec(from, bottom), vec(x, bottom), vec(x, here), vec(from, before) }
      colliders[#colliders + 1] = solid({ shape = "polygon", points = points })
      from = x
    end
  end
  for _, sill in ipairs(terrain.sills(level)) do
    colliders[#colliders + 1] = solid({
      shape = "capsule",
      radius = constants.road_radius,
      length = sill.to - sill.from,
      position = vec((sill.from + sill.to) / 2, terrain.bank(level, sill.from) - constants.road_radius),
      rotation = math.pi / 2,
    })
  end
  world.spawn({ tags = "ground", collider = colliders })
end

return terrain
