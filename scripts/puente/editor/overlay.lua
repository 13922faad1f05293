-- What helps with drawing: the preview of a stroke or a paste, the selection, and faults.

local cost = require("cost")
local cursor = require("editor.cursor")
local depth = require("view.depth")
local design = require("design")
local grid = require("grid")
local letters = require("lib.text")
local marks = require("view.marks")
local materials = require("materials")
local paper = require("editor.paper")
local pen = require("editor.pen")
local selection = require("editor.selection")
local session = require("session")
local sketch = require("editor.sketch")
local text = require("text")
local tools = require("editor.tools")
local tutorial = require("editor.tutorial")

local overlay = {}

local style = data.puente.view

---@param from vector
---@param reach number
local function draw_reach(from, reach)
  local middle, most = grid.to_world(from), math.floor(reach)
  draw.circle(middle.x, middle.y, reach, "#ffffff2e")
  draw.circle(middle.x, middle.y, reach, "#ffffffb0", { outline = 0.05 })
  for column = -most, most do
    for row = -most, most do
      if vector.magnitude(vec(column, row)) <= reach then
        draw.rect(middle.x + column - 0.05, middle.y + row - 0.05, 0.1, 0.1, "#1b213090")
      end
    end
  end
end

--- A beam that is not built yet.
---@param beam Beam
---@param refusal string?
local function draw_preview(beam, refusal)
  local material = materials.get(beam.material)
  paper.line(beam.from, beam.to, style.outline_color, material.width)
  paper.line(beam.from, beam.to, refusal and style.fault_color or material.color, material.width * 0.65)
end

---@param caption string
---@param refusal string? Shown instead.
---@param point vector
local function draw_caption(caption, refusal, point)
  marks.label(refusal and text.sentence(refusal) or caption, grid.to_world(point), refusal and style.warning_text_color)
end

--- Its price includes the beams that it splits.
---@param stroke Stroke
---@return string
local function describe(stroke)
  local beam, level = design.beam(stroke.from, stroke.to, stroke.material), session.level
  local splits = #stroke.beams > #session.beams + 1
  local added = cost.of_design(stroke.beams, level) - cost.of_design(session.beams, level)
  return locale.text(splits and "stroke-splits" or "stroke", {
    material = design.is_road(beam, level) and locale.text("road") or text.name("materials", stroke.material),
    length = letters.number(design.length(beam), 1),
    cost = text.money(splits and added or cost.of_beam(beam, level)),
  })
end

---@param stroke Stroke
local function draw_stroke(stroke)
  draw.in_world(depth.SKETCH + 0.5)
  if not stroke.moves then
    draw_reach(stroke.from, materials.get(stroke.material).max_length)
  end
  for _, beam in ipairs(stroke.beams) do
    if (beam.from == stroke.to or beam.to == stroke.to) and not table.find(session.beams, beam) then
      draw_preview(beam, stroke.refusal)
    end
  end
  marks.ring(grid.to_world(stroke.to), 0.42, "#ffffff")
  if stroke.to ~= stroke.from then
    draw_caption(stroke.moves and locale.text("move") or describe(stroke), stroke.refusal, stroke.to)
  end
end

--- Faulty beams are crossed as well as coloured, and say why under the cursor.
local function draw_faults()
  local under_cursor = (pen.stroke or selection.stamp or selection.corner) and {} or tools.beams_under_cursor()
  draw.in_world(depth.MARKS)
  for place, beam in ipairs(session.beams) do
    if sketch.faults[place] then
      local middle = (beam.from + beam.to) / 2
      paper.line(middle - vec(0.3, 0.3), middle + vec(0.3, 0.3), style.outline_color, 0.14)
      paper.line(middle - vec(0.3, -0.3), middle + vec(0.3, -0.3), style.outline_color, 0.14)
    end
  end
  for _, beam in ipairs(under_cursor) do
    local would_remove = input.down("hold_to_remove") and not selection.active
    paper.line(beam.from, beam.to, would_remove and style.fault_color or "#ffffff70", 0.2)
  end
  local first = table.find(session.beams, under_cursor[1] or false)
  local cause = sketch.faults[first] or sketch.loose[first] and locale.text("loose")
  if cause then
    marks.label(text.sentence(cause), cursor.position, style.warning_text_color)
  end
end

---@param stamp Stamp
local function draw_stamp(stamp)
  draw.in_world(depth.SKETCH + 0.5)
  for _, beam in ipairs(stamp.beams) do
    draw_preview(beam, stamp.refusal)
  end
  local low, high = design.bounds(stamp.beams)
  local price = text.money(cost.of_design(stamp.beams, session.level))
  local caption = locale.text("stamp", { count = #stamp.beams, cost = price })
  draw_caption(caption, stamp.refusal, vec((low.x + high.x) / 2, high.y))
end

local function draw_selection()
  local axis, corner, stamp = selection.axis(), selection.corner, selection.stamp
  draw.in_world(depth.SKETCH - 0.5)
  for row = 0, grid.ROWS - 2 do
    paper.line(vec(axis, row + 0.2), vec(axis, row + 0.8), draw.alpha(style.selection_color, 0.8), 0.07)
  end
  for _, beam in ipairs(corner and selection.boxed(corner, cursor.nearest_point()) or selection.beams()) do
    paper.line(beam.from, beam.to, style.selection_color, materials.get(beam.material).width + 0.3)
  end
  if corner then
    paper.box(corner, cursor.nearest_point(), style.selection_color)
  elseif stamp and stamp.point then
    draw_stamp(stamp)
  end
end

function overlay.draw()
  paper.draw(session.level)
  draw_faults()
  if selection.active then
    draw_selection()
  else
    tutorial.draw()
  end
  if pen.stroke then
    draw_stroke(pen.stroke)
  end
  if cursor.point then
    local can_start = not pen.stroke and not selection.active and pen.can_start_at(cursor.point)
    marks.ring(grid.to_world(cursor.point), can_start and 0.42 or 0.16, "#ffffff")
  end
  draw.on_screen()
end

return overlay
