-- What the pen and the selection share: the material in hand, and edits that can be undone.

local cursor = require("editor.cursor")
local grid = require("grid")
local history = require("editor.history")
local materials = require("materials")
local notice = require("screens.notice")
local session = require("session")

local tools = { material = materials.PLAIN }

--- Within this distance of a node, the cursor means the node and not one of its beams.
local NODE_RADIUS = 0.3

--- By slot.
---@type table<integer, History>
local histories = {}

---@return History
function tools.history()
  histories[session.slot] = histories[session.slot] or history.new()
  return histories[session.slot]
end

---@param beams Beam[]
---@param refusal string? Shown in place of the edit.
---@return boolean done
function tools.commit(beams, refusal)
  notice.refuse(refusal)
  if not refusal then
    local file = #beams < #session.beams and "assets/remove.wav" or "assets/place.wav"
    sound.play(file, { volume = 0.6, pitch = random.number(0.9, 1.1, "sounds") })
    history.record(tools.history(), session.beams)
    session.set_design(beams)
  end
  return not refusal
end

--- The beams that end under the cursor or, if none does, the nearest beam.
---@return Beam[]
function tools.beams_under_cursor()
  local point, ending, nearest, least = cursor.point, {}, nil, data.puente.view.pick_distance
  if not point then
    return ending
  end
  local on_node = vector.magnitude(grid.to_world(point) - cursor.position) < NODE_RADIUS
  for _, beam in ipairs(session.beams) do
    local distance = cursor.distance(grid.to_world(beam.from), grid.to_world(beam.to))
    if on_node and (beam.from == point or beam.to == point) then
      table.insert(ending, beam)
    elseif distance <= least then
      nearest, least = beam, distance
    end
  end
  return #ending > 0 and ending or { nearest }
end

function tools.undo()
  session.set_design(history.undo(tools.history(), session.beams))
end

function tools.redo()
  session.set_design(history.redo(tools.history(), session.beams))
end

return tools
