-- Drawing, moving and removing beams. With the mouse a stroke is a drag; with the keys, two presses.

local cursor = require("editor.cursor")
local design = require("design")
local edits = require("editor.edits")
local grid = require("grid")
local history = require("editor.history")
local materials = require("materials")
local notice = require("screens.notice")
local session = require("session")

---@class Stroke
---@field from vector
---@field to vector
---@field moves boolean Whether it drags a node, and does not draw a beam.
---@field beams Beam[] The design, were the stroke to end here.
---@field refusal string?

---@class Tools
---@field stroke Stroke?
local tools = { material = materials.PLAIN, history = history.new() }

--- Within this distance of a node, the cursor means the node and not one of its beams.
local NODE_RADIUS = 0.3

---@param beams Beam[]
---@param sound_file string
local function commit(beams, sound_file)
  history.record(tools.history, session.beams)
  session.set_design(beams)
  sound.play(sound_file, { volume = 0.6, pitch = random.number(0.9, 1.1, "sounds") })
end

---@param point vector
---@return boolean
function tools.can_start_at(point)
  return table.find(session.level.anchors, point) ~= nil or design.has_node(session.beams, point)
end

--- The places in the design of the beams that end under the cursor or, if none does, of the nearest beam.
---@return integer[]
function tools.beams_under_cursor()
  local point, ending, nearest, least = cursor.point, {}, nil, data.puente.view.pick_distance
  if not point then
    return ending
  end
  local on_node = vector.magnitude(grid.to_world(point) - cursor.position) < NODE_RADIUS
  for place, beam in ipairs(session.beams) do
    local distance = cursor.distance(grid.to_world(beam.from), grid.to_world(beam.to))
    if on_node and (beam.from == point or beam.to == point) then
      table.insert(ending, place)
    elseif distance <= least then
      nearest, least = place, distance
    end
  end
  return #ending > 0 and ending or { nearest }
end

---@param point vector
local function begin_stroke(point)
  local moves = input.down("hold_to_move") and design.has_node(session.beams, point)
  if tools.can_start_at(point) then
    tools.stroke = { from = point, to = point, moves = moves, beams = session.beams }
  else
    notice.refuse(locale.text("bad-start"))
  end
end

---@param stroke Stroke
---@param to vector
local function aim(stroke, to)
  stroke.to = to
  if to == stroke.from then
    stroke.beams, stroke.refusal = session.beams, nil
  elseif stroke.moves then
    stroke.beams, stroke.refusal = edits.move_node(session.beams, session.level, stroke.from, to)
  else
    stroke.beams, stroke.refusal = edits.add(session.beams, session.level, design.beam(stroke.from, to, tools.material))
  end
end

---@param stroke Stroke
local function end_stroke(stroke)
  aim(stroke, stroke.to)
  tools.stroke = nil
  if stroke.refusal then
    notice.refuse(stroke.refusal)
  elseif stroke.to ~= stroke.from then
    commit(stroke.beams, "assets/place.wav")
  end
end

function tools.update()
  local stroke, point = tools.stroke, cursor.point
  local removing = input.pressed("remove") or input.pressed("point") and input.down("hold_to_remove")
  if stroke then
    if point and point ~= stroke.to then
      aim(stroke, point)
    end
    if removing then
      tools.stroke = nil
    elseif input.released("point") or input.pressed("place") then
      end_stroke(stroke)
    end
  elseif removing then
    local places = tools.beams_under_cursor()
    if #places > 0 then
      commit(edits.remove(session.beams, places), "assets/remove.wav")
    end
  elseif point and (input.pressed("point") or input.pressed("place")) then
    begin_stroke(point)
  end
end

function tools.undo()
  tools.stroke = nil
  session.set_design(history.undo(tools.history, session.beams))
end

function tools.redo()
  tools.stroke = nil
  session.set_design(history.redo(tools.history, session.beams))
end

function tools.clear()
  tools.stroke = nil
  commit({}, "assets/remove.wav")
end

return tools
