-- A design as bodies and joints. A beam is a bar with an end fixed to each tip. At an anchor, each end is hinged to
-- the ground. Elsewhere the first end to arrive is the pin, and the others are hinged to it. Mods can change what
-- lies between the two ends, and what an anchor is.

local beam_look = require("view.beam_look")
local design = require("design")
local grid = require("grid")
local materials = require("materials")
local pistons = require("problems.pistons")

local bridge = {}

local constants = data.puente.physics

--- A beam in the world.
---@class Member
---@field beam Beam
---@field material Material
---@field bar Entity What shows it.
---@field is_stretched boolean Whether the bar is only a look, which is stretched between the ends.
---@field ends Entity[]
---@field ties Entity[] The joints between the bar and each end, or the one joint between the two ends.
---@field holds Entity[] For each end, the joint that gives way.
---@field strengths number[] The newtons that each of those takes.
---@field force number Newtons along it: tension above 0, compression below.
---@field stress number The load on its worse end, as a share of what breaks it.
---@field broken boolean

--- What joins the two ends of a member.
---@class Link
---@field ties Entity[] One joint from the first end to the second, or one from each end to the bar.
---@field bar Entity? With none, the game stretches the beam's look between the ends.

---@param beam Beam
---@return number kilograms
local function mass_of(beam)
  return materials.get(beam.material).mass_per_metre * design.length(beam)
end

---@param beam Beam
---@param level PuenteLevel
---@return Entity
local function spawn_bar(beam, level)
  local blueprint, length, mass = beam_look.blueprint(beam, level), design.length(beam), mass_of(beam)
  blueprint.tags = "bar"
  blueprint.body = { mass = mass, inertia = mass * length * length / 12, drag = constants.drag, can_sleep = false }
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

--- `break_forces` has a force for an end whose tie must give way, as no hinge of its own will.
---@type fun(beam: Beam, level: PuenteLevel, ends: Entity[], break_forces: table<integer, number>): Link
local link = rules.define("link", function(beam, level, ends, break_forces)
  if materials.get(beam.material).slack then
    return { ties = { join("rope", ends[1], ends[2], materials.strength(beam, false)) } }
  elseif pistons.is_piston(beam) then
    return { ties = { pistons.join(beam, ends) } }
  end
  local bar, ties = spawn_bar(beam, level), {}
  for side = 1, 2 do
    ties[side] = join("fixed", ends[side], bar, break_forces[side], beam.to - beam.from)
  end
  return { ties = ties, bar = bar }
end)

--- The body that the beams at an anchor are hinged to, or nil for the ground.
---@type fun(point: vector, level: PuenteLevel): Entity?
local anchor_body = rules.define("anchor_body", function()
  return nil
end)

---@param beam Beam
---@param level PuenteLevel
---@param nodes table<integer, {anchored: boolean, count: integer, pin: Entity?}>
---@return Member
local function spawn_member(beam, level, nodes)
  local material = materials.get(beam.material)
  local ends, holds, strengths, break_forces = {}, {}, {}, {}
  local has_no_bar = material.slack or pistons.is_piston(beam)
  local end_mass = constants.end_mass + (has_no_bar and mass_of(beam) / 2 or 0)
  for side, point in ipairs({ beam.from, beam.to }) do
    local node = nodes[grid.key(point)]
    local is_pin = not node.anchored and not node.pin
    local blueprint = beam_look.node(point, is_pin)
    blueprint.tags = "beam_end"
    blueprint.body = { mass = end_mass, inertia = constants.end_inertia, drag = constants.drag, can_sleep = false }
    ends[side], strengths[side] = world.spawn(blueprint), materials.strength(beam, node.anchored)
    if is_pin then
      node.pin = ends[side]
      -- A pin has no hinge of its own, so its bar tears off it instead: no beam is stronger for being first.
      break_forces[side] = node.count > 1 and strengths[side] or nil
    else
      holds[side] = join("hinge", ends[side], node.pin, strengths[side])
    end
  end
  local linked = link(beam, level, ends, break_forces)
  local ties = linked.ties
  return {
    beam = beam,
    material = material,
    bar = linked.bar or world.spawn(beam_look.blueprint(beam, level), { tags = "bar" }),
    is_stretched = not linked.bar,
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
    nodes[grid.key(anchor)] = { anchored = true, count = 0, pin = anchor_body(anchor, level) }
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
