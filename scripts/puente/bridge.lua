-- A design as bodies and joints. A beam is a bar with an end fixed to each tip. At an anchor, each end is hinged to
-- the ground. Elsewhere the first end to arrive is the pin, and the others are hinged to it.

local beam_look = require("view.beam_look")
local design = require("design")
local grid = require("grid")
local materials = require("materials")

local bridge = {}

local constants = data.puente.physics

--- A beam in the world.
---@class Member
---@field beam Beam
---@field material Material
---@field bar Entity
---@field ends Entity[]
---@field ties Entity[] The joints between the bar and each end. A cable has one rope between its ends.
---@field holds Entity[] For each end, the joint that gives way.
---@field strengths number[] The newtons that each of those takes.
---@field force number Newtons along it: tension above 0, compression below.
---@field stress number The load on its worse end, as a share of what breaks it.
---@field broken boolean

---@param beam Beam
---@param level PuenteLevel
---@param mass number
---@return Entity
local function spawn_bar(beam, level, mass)
  local blueprint, length = beam_look.blueprint(beam, level), design.length(beam)
  blueprint.tags = "bar"
  if not materials.get(beam.material).slack then
    blueprint.body = { mass = mass, inertia = mass * length * length / 12, drag = constants.drag, can_sleep = false }
  end
  if design.is_road(beam, level) then
    blueprint.collider = {
      shape = "capsule",
      radius = constants.road_radius,
      length = length,
      rotation = math.pi / 2,
      density = 0,
      friction = constants.friction,
      layer = "road",
      hits = "train",
    }
  end
  return world.spawn(blueprint)
end

---@param kind "fixed"|"hinge"|"rope"
---@param a Entity
---@param b Entity?
---@param break_force number?
---@param axis vector? The line along which it carries most of its load.
---@return Entity
local function join(kind, a, b, break_force, axis)
  local response = constants.force_response
  return physics.join({ kind = kind, a = a, b = b, axis = axis, break_force = break_force, response = response })
end

---@param beam Beam
---@param level PuenteLevel
---@param nodes table<integer, {anchored: boolean, count: integer, pin: Entity?}>
---@return Member
local function spawn_member(beam, level, nodes)
  local material = materials.get(beam.material)
  local mass = material.mass_per_metre * design.length(beam)
  local bar, ends, ties, holds, strengths = spawn_bar(beam, level, mass), {}, {}, {}, {}
  local end_mass = constants.end_mass + (material.slack and mass / 2 or 0)
  for side, point in ipairs({ beam.from, beam.to }) do
    local node = nodes[grid.key(point)]
    local is_pin = not node.anchored and not node.pin
    local blueprint = beam_look.node(point, is_pin)
    blueprint.tags = "beam_end"
    blueprint.body = { mass = end_mass, inertia = constants.end_inertia, drag = constants.drag, can_sleep = false }
    ends[side], strengths[side] = world.spawn(blueprint), materials.strength(beam, node.anchored)
    -- A pin has no hinge of its own, so its bar tears off it instead: no beam is stronger for being first.
    if not material.slack then
      local break_force = is_pin and node.count > 1 and strengths[side] or nil
      ties[side] = join("fixed", ends[side], bar, break_force, beam.to - beam.from)
    end
    if is_pin then
      node.pin = ends[side]
    else
      holds[side] = join("hinge", ends[side], node.pin, strengths[side])
    end
  end
  if material.slack then
    ties[1] = join("rope", ends[1], ends[2], materials.strength(beam, false))
  end
  return {
    beam = beam,
    material = material,
    bar = bar,
    ends = ends,
    ties = ties,
    holds = { holds[1] or ties[1], holds[2] or ties[#ties] },
    strengths = strengths,
    force = 0,
    stress = 0,
    broken = false,
  }
end

---@param beams Beam[]
---@param level PuenteLevel
---@return Member[]
function bridge.spawn(beams, level)
  local nodes, members = {}, {}
  for _, anchor in ipairs(level.anchors) do
    nodes[grid.key(anchor)] = { anchored = true, count = 0 }
  end
  for _, beam in ipairs(beams) do
    for _, key in ipairs({ grid.key(beam.from), grid.key(beam.to) }) do
      nodes[key] = nodes[key] or { anchored = false, count = 0 }
      nodes[key].count = nodes[key].count + 1
    end
  end
  for place, beam in ipairs(beams) do
    members[place] = spawn_member(beam, level, nodes)
  end
  return members
end

--- The member that a joint belongs to, and which of its ends it holds.
---@param members Member[]
---@param joint Entity
---@return Member? member
---@return integer side
function bridge.owner(members, joint)
  for _, member in ipairs(members) do
    local side = table.find(member.holds, joint) or table.find(member.ties, joint)
    if side then
      return member, side
    end
  end
  return nil, 0
end

return bridge
