-- Selecting beams with a box, and copying, pasting and mirroring them.

local cursor = require("editor.cursor")
local design = require("design")
local edits = require("editor.edits")
local grid = require("grid")
local notice = require("screens.notice")
local session = require("session")
local terrain = require("terrain")
local tools = require("editor.tools")

--- Copied beams that follow the cursor until they are put down.
---@class Stamp
---@field beams Beam[] Where they are now.
---@field point vector? The cursor's point when they were put there.
---@field refusal string?

---@class Selection
---@field active boolean Whether it has the cursor, in place of the pen.
---@field corner vector? The grid point at which a box was begun.
---@field copied Beam[]?
---@field stamp Stamp?
local selection = { active = false }

local SAME, FLIPPED = vec(1, 1), vec(-1, 1)

--- The selected beams' keys.
---@type table<integer, true?>
local chosen = {}

---@return Beam[]
function selection.beams()
  local beams = {}
  for _, beam in ipairs(session.beams) do
    if chosen[design.key(beam)] then
      table.insert(beams, beam)
    end
  end
  return beams
end

--- With nothing selected, a command is about the whole bridge.
---@return Beam[]
local function subject()
  local beams = selection.beams()
  return #beams > 0 and beams or session.beams
end

---@param active boolean
function selection.set_active(active)
  selection.active = active
  selection.corner, selection.stamp = nil, nil
  chosen = {}
end

--- Drops the stamp or the box, or else the selection, or else hands back to the pen. Returns whether it did any.
---@return boolean
function selection.cancel()
  local was_active = selection.active
  if selection.stamp or selection.corner then
    selection.corner, selection.stamp = nil, nil
  elseif #selection.beams() > 0 then
    chosen = {}
  else
    selection.set_active(false)
  end
  return was_active
end

--- The column, whole or half, that lies midway between the banks.
---@return number
function selection.axis()
  local west, east = terrain.gap(session.level)
  return (west + east) / 2 - grid.to_world(vector.zero).x
end

function selection.copy()
  local beams = subject()
  selection.copied = beams
  notice.show(locale.text("beams-copied", { count = #beams }))
end

function selection.paste()
  selection.corner = nil
  selection.stamp = { beams = assert(selection.copied) }
end

--- Turns the stamp round or, with none in hand, adds the mirror image on the other side of the gap.
function selection.mirror()
  if selection.stamp then
    selection.stamp = { beams = edits.transformed(selection.stamp.beams, FLIPPED, vector.zero) }
  else
    local images = edits.transformed(subject(), FLIPPED, vec(2 * selection.axis(), 0))
    tools.commit(edits.paste(session.beams, session.level, images))
  end
end

function selection.remove()
  tools.commit(edits.remove(session.beams, selection.beams()))
  chosen = {}
end

--- Centres the stamp on a point, as nearly as the grid's edges allow.
---@param stamp Stamp
---@param point vector
local function carry(stamp, point)
  local low, high = design.bounds(stamp.beams)
  local far_corner = vec(grid.COLUMNS - 1, grid.ROWS - 1)
  local offset = vector.clamp(point - vector.floor((low + high) / 2), -low, far_corner - high)
  stamp.point = point
  stamp.beams = edits.transformed(stamp.beams, SAME, offset)
  stamp.refusal = select(2, edits.paste(session.beams, session.level, stamp.beams))
end

--- The beams that lie wholly in a box.
---@param corner vector
---@param opposite vector
---@return Beam[]
function selection.boxed(corner, opposite)
  local low, high, inside = vector.min(corner, opposite), vector.max(corner, opposite), {}
  for _, beam in ipairs(session.beams) do
    if vector.clamp(beam.from, low, high) == beam.from and vector.clamp(beam.to, low, high) == beam.to then
      table.insert(inside, beam)
    end
  end
  return inside
end

--- A box with no size is a click, which adds what it is on, or takes that away again.
---@param corner vector
---@param opposite vector
local function close_box(corner, opposite)
  selection.corner = nil
  local is_click = corner == opposite
  local beams = is_click and tools.beams_under_cursor() or selection.boxed(corner, opposite)
  if not input.down("hold_to_move") and (not is_click or #beams == 0) then
    chosen = {}
  end
  for _, beam in ipairs(beams) do
    local key = design.key(beam)
    chosen[key] = not (is_click and chosen[key]) or nil
  end
end

function selection.update()
  local point, stamp, corner = cursor.point, selection.stamp, selection.corner
  local pressed = input.pressed("point") or input.pressed("place")
  if input.pressed("remove") and not input.pressed("remove_selected") then
    selection.cancel()
  elseif stamp and point then
    if point ~= stamp.point then
      carry(stamp, point)
    end
    if pressed and tools.commit(edits.paste(session.beams, session.level, stamp.beams)) then
      chosen = design.keys(stamp.beams)
      selection.stamp = nil
    end
  elseif corner and (input.released("point") or input.pressed("place")) then
    close_box(corner, cursor.nearest_point())
  elseif point and pressed and not corner then
    selection.corner = point
  end
end

events.on("puente.trial_began", function()
  selection.set_active(false)
end)

return selection
