-- A level's `tutorial`: it suggests the beams one by one, and then points at the button that tests them.

local cursor = require("editor.cursor")
local depth = require("view.depth")
local design = require("design")
local grid = require("grid")
local marks = require("view.marks")
local materials = require("materials")
local paper = require("editor.paper")
local pen = require("editor.pen")
local session = require("session")
local text = require("text")

local tutorial = {}

--- From the bottom right corner of the canvas.
local TO_TEST_BUTTON = vec(260, 44)

---@return boolean is_on
---@return vector[]? ends Of the first of its beams that is not built yet.
local function next_step()
  local steps = session.level.tutorial
  if #steps == 0 or #session.beams > #steps then
    return false
  end
  local built = design.keys(session.beams)
  for _, ends in ipairs(steps) do
    if not built[design.key(design.beam(ends[1], ends[2], materials.PLAIN))] then
      return true, ends
    end
  end
  return true
end

---@param from vector
---@param to vector
---@return string
local function instruction(from, to)
  local stroke, by_mouse = pen.stroke, cursor.by_mouse()
  local keys = { place = text.key("place"), ui_back = text.key("ui_back") }
  if not stroke then
    return locale.text(by_mouse and "tutorial-drag" or "tutorial-start", keys)
  elseif stroke.from ~= from and stroke.from ~= to then
    return locale.text("tutorial-stop", keys)
  elseif stroke.chained then
    return locale.text(by_mouse and "tutorial-click" or "tutorial-end", keys)
  end
  return locale.text("tutorial-release")
end

---@param from vector
---@param to vector
local function draw_suggestion(from, to)
  -- A chain that has come to the far end goes on from there.
  if pen.stroke and pen.stroke.from == to then
    from, to = to, from
  end
  local hand = vector.lerp(from, to, game.reduced_motion() and 1 or math.min(1, game.time() % 1.6))
  draw.in_world(depth.SKETCH - 0.5)
  paper.line(from, to, "#1b213050", 0.26)
  paper.line(from, hand, "#ffffffd0", 0.17)
  marks.ring(grid.to_world(to), 0.3, "#ffffff")
  marks.label(instruction(from, to), grid.to_world(from))
end

--- The last step does, from the place where the level's hint stands.
---@return boolean
function tutorial.points_at_test_button()
  local is_on, ends = next_step()
  return is_on and not ends
end

function tutorial.draw()
  local is_on, ends = next_step()
  if ends then
    draw_suggestion(ends[1], ends[2])
  elseif is_on then
    local keys = { test_bridge = text.key("test_bridge"), run_train = text.key("run_train") }
    local words = locale.text(cursor.by_mouse() and "tutorial-test" or "tutorial-test-keys", keys)
    marks.label(words, (camera.to_world(vec(draw.size()) - TO_TEST_BUTTON)))
  end
end

return tutorial
