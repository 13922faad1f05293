-- What helps with drawing: the grid, the road's line, the preview of a stroke, faults and the tutorial.

local cost = require("cost")
local cursor = require("editor.cursor")
local depth = require("view.depth")
local design = require("design")
local grid = require("grid")
local letters = require("lib.text")
local marks = require("view.marks")
local materials = require("materials")
local session = require("session")
local sketch = require("editor.sketch")
local terrain = require("terrain")
local text = require("text")
local tools = require("editor.tools")

local overlay = {}

local style = data.puente.view
--- From the bottom right corner of the canvas.
local TO_TEST_BUTTON = vec(260, 44)

---@param from vector A grid point.
---@param to vector
---@param color Color
---@param width number
local function line(from, to, color, width)
  local a, b = grid.to_world(from), grid.to_world(to)
  draw.line(a.x, a.y, b.x, b.y, color, width)
end

---@param level PuenteLevel
function overlay.grid(level)
  draw.in_world(depth.GRID)
  for column = 0, grid.COLUMNS - 1 do
    line(vec(column, 0), vec(column, grid.ROWS - 1), level.theme.grid, 0.04)
  end
  for row = 0, grid.ROWS - 1 do
    line(vec(0, row), vec(grid.COLUMNS - 1, row), level.theme.grid, 0.04)
  end
  local y, west, east = grid.to_world(vec(0, level.road_row)).y, terrain.gap(level)
  for x = west + 1, east - 1 do
    draw.line(x - 0.25, y, x + 0.25, y, "#1b2130b0", 0.1)
  end
  draw.on_screen()
end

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

---@param stroke Stroke
local function draw_stroke(stroke)
  local material, level = materials.get(tools.material), session.level
  local color = stroke.refusal and style.fault_color or material.color
  local caption = locale.text("move")
  draw.in_world(depth.SKETCH + 0.5)
  if not stroke.moves then
    local beam = design.beam(stroke.from, stroke.to, tools.material)
    caption = locale.text("stroke", {
      material = design.is_road(beam, level) and locale.text("road") or text.name("materials", tools.material),
      length = letters.number(design.length(beam), 1),
      cost = text.money(cost.of_beam(beam, level)),
    })
    draw_reach(stroke.from, material.max_length)
  end
  for _, beam in ipairs(stroke.beams) do
    if (beam.from == stroke.to or beam.to == stroke.to) and not table.find(session.beams, beam) then
      line(beam.from, beam.to, style.outline_color, material.width)
      line(beam.from, beam.to, color, material.width * 0.65)
    end
  end
  if stroke.to ~= stroke.from then
    local warning = stroke.refusal and style.warning_text_color
    marks.label(stroke.refusal and text.sentence(stroke.refusal) or caption, grid.to_world(stroke.to), warning)
  end
end

--- Faulty beams are crossed as well as coloured, and say why under the cursor.
local function draw_faults()
  local under_cursor = tools.stroke and {} or tools.beams_under_cursor()
  draw.in_world(depth.MARKS)
  for place, beam in ipairs(session.beams) do
    if sketch.faults[place] then
      local middle = (beam.from + beam.to) / 2
      line(middle - vec(0.3, 0.3), middle + vec(0.3, 0.3), style.outline_color, 0.14)
      line(middle - vec(0.3, -0.3), middle + vec(0.3, -0.3), style.outline_color, 0.14)
    end
  end
  for _, place in ipairs(under_cursor) do
    local beam = session.beams[place]
    line(beam.from, beam.to, input.down("hold_to_remove") and style.fault_color or "#ffffff70", 0.2)
  end
  local first = under_cursor[1]
  local cause = sketch.faults[first] or sketch.loose[first] and locale.text("loose")
  if cause then
    marks.label(text.sentence(cause), cursor.position, style.warning_text_color)
  end
end

---@return boolean is_on
---@return vector[]? ends Of the first of its beams that is not built yet.
local function tutorial()
  local steps, built = session.level.tutorial, {}
  if #steps == 0 or #session.beams > #steps then
    return false
  end
  for _, beam in ipairs(session.beams) do
    built[design.key(beam)] = true
  end
  for _, ends in ipairs(steps) do
    if not built[design.key(design.beam(ends[1], ends[2], materials.PLAIN))] then
      return true, ends
    end
  end
  return true
end

---@param from vector
---@param to vector
local function draw_suggestion(from, to)
  local hand = vector.lerp(from, to, game.reduced_motion() and 1 or math.min(1, game.time() % 1.6))
  draw.in_world(depth.SKETCH - 0.5)
  line(from, to, "#1b213050", 0.26)
  line(from, hand, "#ffffffd0", 0.17)
  marks.ring(grid.to_world(to), 0.3, "#ffffff")
  marks.label(locale.text(tools.stroke and "tutorial-release" or "tutorial-drag"), grid.to_world(from))
end

--- The tutorial's last step does, from the place where the level's hint stands.
---@return boolean
function overlay.points_at_test_button()
  local is_on, ends = tutorial()
  return is_on and not ends
end

function overlay.draw()
  overlay.grid(session.level)
  draw_faults()
  local in_tutorial, ends = tutorial()
  if ends then
    draw_suggestion(ends[1], ends[2])
  elseif in_tutorial then
    marks.label(locale.text("tutorial-test"), (camera.to_world(vec(draw.size()) - TO_TEST_BUTTON)))
  end
  if tools.stroke then
    draw_stroke(tools.stroke)
  end
  local point = tools.stroke and tools.stroke.to or cursor.point
  if point then
    marks.ring(grid.to_world(point), (tools.stroke or tools.can_start_at(point)) and 0.42 or 0.16, "#ffffff")
  end
  draw.on_screen()
end

return overlay
