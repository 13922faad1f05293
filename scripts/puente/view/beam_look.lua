-- How a beam looks. Its core is white, so that a tint gives it the colour of its material or of its force.

local depth = require("view.depth")
local design = require("design")
local grid = require("grid")
local materials = require("materials")
local mesh = require("view.mesh")

local beam_look = {}

local style = data.puente.view
local EDGE, SLEEPER_GAP = 0.045, 0.5

--- The bar, lying along x, with track on it if it is road.
---@param beam Beam
---@param level PuenteLevel
---@return table blueprint
local function blueprint(beam, level)
  local material, span = materials.get(beam.material), beam.to - beam.from
  local length, is_road = math.max(design.length(beam), EDGE), design.is_road(beam, level)
  local look = {}
  if is_road then
    local top = data.puente.physics.road_radius
    for x = (SLEEPER_GAP - length) / 2, length / 2, SLEEPER_GAP do
      table.insert(look, { size = vec(0.26, top - 0.1), position = vec(x, top / 2), color = "#4a352b" })
    end
    table.insert(look, { size = vec(length, 0.12), position = vec(0, top - 0.06), color = style.outline_color })
  end
  table.insert(look, { size = vec(length, material.width), color = style.outline_color })
  table.insert(look, { size = vec(length, math.max(EDGE, material.width - 2 * EDGE)) })
  if material.stroke then
    local middle = vec(-length * 0.22, 0)
    table.insert(look, { size = vec(length * 0.5, 0.48), position = middle, color = style.outline_color })
    table.insert(
      look,
      { size = vec(length * 0.5 - 2 * EDGE, 0.48 - 2 * EDGE), position = middle, color = style.piston_color }
    )
  end
  return {
    position = grid.to_world((beam.from + beam.to) / 2) + vec(0, 0, depth.BRIDGE + (is_road and 0 or 0.1)),
    rotation = math.atan2(span.y, span.x),
    look = look,
    tint = material.color,
  }
end
beam_look.blueprint = rules.define("beam_look", blueprint)

--- The end of a beam. Of those that meet, only one needs to show.
---@param point vector
---@param shows boolean
---@return table blueprint
function beam_look.node(point, shows)
  return {
    position = grid.to_world(point) + vec(0, 0, depth.BRIDGE + 0.2),
    look = shows and {
      { shape = "ball", radius = 0.23, color = style.outline_color },
      { shape = "ball", radius = 0.12, color = "#e9e4da" },
    } or nil,
  }
end

--- A cable has no bar to follow, so its look is stretched between its ends.
---@param member Member
local function stretch(member)
  local from, to = member.ends[1]:position(), member.ends[2]:position()
  local span = to - from
  member.bar:set_visible(member.ties[1]:exists())
  member.bar:set_position((from + to) / 2 - vec(0, 0, 0.3))
  member.bar:set_rotation(math.atan2(span.y, span.x))
  member.bar:set_scale(vec(math.max(EDGE, vector.magnitude(span)) / design.length(member.beam), 1))
end

events.on("puente.stepped", function(trial)
  for _, member in ipairs(trial.members) do
    if member.is_stretched then
      stretch(member)
    end
  end
end)

--- Orange for tension and blue for compression, deeper as a beam nears its limit.
---@param members Member[]
function beam_look.show_forces(members)
  local tension, compression = mesh.rgb(style.tension_color), mesh.rgb(style.compression_color)
  local broken = mesh.rgb(style.broken_color)
  for _, member in ipairs(members) do
    local share = math.min(1, math.abs(member.force) / member.material.break_force)
    -- The hue comes in early, so that a light load shows, and the shade late, so that a dangerous one stands out.
    local hue, shade = math.min(1, math.sqrt(share) * 1.25), 1 - 0.4 * share * share * share
    local color = vector.lerp(vector.one, member.force > 0 and tension or compression, hue) * shade
    member.bar:set_tint(member.broken and broken or color)
  end
end

return beam_look
