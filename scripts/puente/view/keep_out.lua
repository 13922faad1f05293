-- Marks the places that a bridge must keep out of: stripes for a zone, and a dashed box for a boat's clearance.

local boats = require("problems.boats")
local depth = require("view.depth")
local grid = require("grid")
local mesh = require("view.mesh")

local keep_out = {}

local style = data.puente.view
local EDGE, DASH, STRIPE_GAP, STRIPE_WIDTH = 0.04, 0.5, 1, 0.1

---@param look Mesh
---@param color Color
---@param from vector
---@param to vector
---@param half_width number
local function line(look, color, from, to, half_width)
  local along = vector.normalize(to - from)
  local side = vec(-along.y, along.x) * half_width
  mesh.fan(look, color, { from - side, to - side, to + side, from + side })
end

---@param box Box
---@return vector[] corners Up the left side, and down the right.
local function corners(box)
  return { box.low, vec(box.low.x, box.high.y), box.high, vec(box.high.x, box.low.y) }
end

---@param box Box In metres.
---@return Mesh
local function stripes(box)
  local look, size, outline = mesh.new(), box.high - box.low, corners(box)
  mesh.fan(look, draw.alpha(style.zone_color, 0.1), outline)
  for offset = STRIPE_GAP / 2 - size.y, size.x, STRIPE_GAP do
    local from = vec(math.max(0, offset), math.max(0, -offset))
    local length = math.min(size.x - from.x, size.y - from.y)
    local start = box.low + from
    line(look, draw.alpha(style.zone_color, 0.25), start, start + vec(length, length), STRIPE_WIDTH)
  end
  for side = 1, 4 do
    line(look, style.zone_color, outline[side], outline[side % 4 + 1], EDGE)
  end
  return look
end

---@param box Box In metres.
---@return Mesh
local function dashes(box)
  local look, outline = mesh.new(), corners(box)
  mesh.fan(look, draw.alpha(style.clearance_color, 0.1), outline)
  for side = 1, 3 do
    local from, to = outline[side], outline[side + 1]
    local count = math.ceil(vector.magnitude(to - from) / DASH)
    for dash = 0, count - 1 do
      local start, finish = vector.lerp(from, to, dash / count), vector.lerp(from, to, (dash + 0.6) / count)
      line(look, style.clearance_color, start, finish, EDGE)
    end
  end
  return look
end

---@param level PuenteLevel
function keep_out.spawn(level)
  local layers = {}
  for _, zone in ipairs(level.zones) do
    table.insert(layers, stripes({ low = grid.to_world(zone.low), high = grid.to_world(zone.high) }))
  end
  for _, boat in ipairs(level.boats) do
    table.insert(layers, dashes(boats.clearance(boat, level)))
  end
  if #layers > 0 then
    mesh.spawn(layers, depth.KEEP_OUT)
  end
end

return keep_out
