-- Drawing, moving and removing beams. A drag draws one beam. A click or a key begins a chain, in which each beam starts
-- where the last one ended.

local cursor = require("editor.cursor")
local design = require("design")
local edits = require("editor.edits")
local notice = require("screens.notice")
local reach = require("editor.reach")
local session = require("session")
local tools = require("editor.tools")

---@class Stroke
---@field from vector
---@field to vector As near to `wanted` as the beams reach.
---@field wanted vector Where the cursor was last.
---@field material string
---@field moves boolean Whether it drags a node, and does not draw a beam.
---@field chained boolean Whether it goes on with no button held.
---@field beams Beam[] The design, were the stroke to end here.
---@field refusal string?

---@class Pen
---@field stroke Stroke?
local pen = {}

---@param point vector
---@return boolean
function pen.can_start_at(point)
  for _, beam in ipairs(session.beams) do
    if beam.from == point or beam.to == point or design.passes_through(beam, point) then
      return true
    end
  end
  return table.find(session.level.anchors, point) ~= nil
end

---@param point vector
---@param moves boolean
---@param chained boolean
local function begin_stroke(point, moves, chained)
  pen.stroke = {
    from = point,
    to = point,
    wanted = point,
    material = tools.material,
    moves = moves,
    chained = chained,
    beams = session.beams,
  }
end

---@param stroke Stroke
---@return Tether[]
local function tethers(stroke)
  if not stroke.moves then
    return { { point = stroke.from, material = stroke.material } }
  end
  local found = {}
  for _, beam in ipairs(session.beams) do
    if beam.from == stroke.from or beam.to == stroke.from then
      table.insert(found, { point = beam.from == stroke.from and beam.to or beam.from, material = beam.material })
    end
  end
  return found
end

---@param stroke Stroke
---@param wanted vector
local function aim(stroke, wanted)
  local beams, level, from = session.beams, session.level, stroke.from
  stroke.wanted = wanted
  stroke.material = tools.material
  stroke.to = wanted == from and from or reach.limit(tethers(stroke), from, wanted, level)
  if stroke.to == from then
    stroke.beams, stroke.refusal = beams, nil
  elseif stroke.moves then
    stroke.beams, stroke.refusal = edits.move_node(beams, level, from, stroke.to)
  else
    stroke.beams, stroke.refusal = edits.add(beams, level, design.beam(from, stroke.to, stroke.material))
  end
end

---@param stroke Stroke
local function finish(stroke)
  aim(stroke, stroke.wanted)
  if stroke.to == stroke.from then
    -- The first click on a point begins a chain, and another there ends it.
    stroke.chained = not stroke.chained
    pen.stroke = stroke.chained and stroke or nil
  elseif not tools.commit(stroke.beams, stroke.refusal) then
    pen.stroke = stroke.chained and stroke or nil
  elseif stroke.chained and not stroke.moves then
    begin_stroke(stroke.to, false, true)
  end
end

--- Drops the stroke, and returns whether there was one.
---@return boolean
function pen.cancel()
  local had_stroke = pen.stroke ~= nil
  pen.stroke = nil
  return had_stroke
end

function pen.update()
  local stroke, point = pen.stroke, cursor.point
  local removing = input.pressed("remove") or input.pressed("point") and input.down("hold_to_remove")
  if stroke then
    if point and (point ~= stroke.wanted or tools.material ~= stroke.material) then
      aim(stroke, point)
    end
    -- A click on the toolbar, to change the material, lays no beam.
    local clicked = input.released("point") and (point ~= nil or not stroke.chained)
    if removing then
      pen.cancel()
    elseif clicked or input.pressed("place") then
      finish(stroke)
    end
  elseif removing then
    local unwanted = tools.beams_under_cursor()
    if #unwanted > 0 then
      tools.commit(edits.remove(session.beams, unwanted))
    end
  elseif point and (input.pressed("point") or input.pressed("place")) then
    if pen.can_start_at(point) then
      local moves = input.down("hold_to_move") and design.has_node(session.beams, point)
      begin_stroke(point, moves, not input.down("point"))
    else
      notice.refuse(locale.text("bad-start"))
    end
  end
end

events.on("puente.design_changed", pen.cancel)
events.on("puente.trial_began", pen.cancel)

return pen
