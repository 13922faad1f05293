-- Sets the strokes of the selected pistons, or of the one that was last drawn or pointed at: a button for each phase.

local bars = require("screens.bars")
local depth = require("view.depth")
local design = require("design")
local edits = require("editor.edits")
local hud = require("lib.hud")
local layout = require("lib.layout")
local letters = require("lib.text")
local paper = require("editor.paper")
local pistons = require("problems.pistons")
local selection = require("editor.selection")
local session = require("session")
local tools = require("editor.tools")
local ui = require("lib.ui")

local panel = {}

local style = data.puente.view
local WIDTH, HEADER, ROW, GAP = 300, 36, 34, 4

--- The key of the piston in hand, and those of all the beams when it was last looked for.
---@type integer?
local current = nil
local known = {}

---@param beams Beam[]
---@return Beam[]
local function pistons_among(beams)
  local found = {}
  for _, beam in ipairs(beams) do
    if pistons.is_piston(beam) then
      table.insert(found, beam)
    end
  end
  return found
end

---@return Beam[]
local function in_hand()
  local all, selected = pistons_among(session.beams), pistons_among(selection.beams())
  if #all == 0 or #selected > 0 then
    return selected
  end
  local pointed = pistons_among(tools.beams_under_cursor())[1]
  current = pointed and design.key(pointed) or current
  local held = all[1]
  for _, beam in ipairs(all) do
    current = not known[design.key(beam)] and design.key(beam) or current
    held = design.key(beam) == current and beam or held
  end
  known = design.keys(all)
  return { held }
end

---@param beam Beam
---@param phase integer
---@return string
local function label(beam, phase)
  local stroke = pistons.stroke(beam, phase)
  return locale.text(stroke == 0 and "piston-still" or stroke < 0 and "piston-shrinks" or "piston-grows", {
    phase = locale.text("phase-" .. session.level.phases[phase]),
    length = letters.number(design.length(beam) * (1 + stroke), 1),
  })
end

--- All of them take the first one's next stroke.
---@param beams Beam[]
---@param phase integer
local function cycle(beams, phase)
  local stroke, after = pistons.stroke(pistons.cycle(beams[1], phase), phase), edits.remove(session.beams, beams)
  for _, beam in ipairs(beams) do
    table.insert(after, pistons.with_stroke(beam, phase, stroke))
  end
  tools.commit(design.sorted(after))
end

function panel.draw()
  local beams = in_hand()
  if #beams == 0 then
    return
  end
  draw.in_world(depth.SKETCH - 0.5)
  for _, beam in ipairs(beams) do
    paper.line(beam.from, beam.to, style.selection_color, 0.7)
  end
  draw.on_screen()
  local height = HEADER + #session.level.phases * (ROW + GAP) + 6
  local x, y = hud.slot("top_right", WIDTH, height)
  ui.panel(x, y, WIDTH, height)
  local title = locale.text("piston-title", { count = #beams })
  letters.line(title, x + 12, y + 8, WIDTH - 24, { size = 16, color = style.selection_color })
  local column = layout.column(x + 10, y + HEADER, WIDTH - 20, GAP)
  local function rows()
    return column(ROW)
  end
  for phase in ipairs(session.level.phases) do
    if bars.button(label(beams[1], phase), "phase_" .. phase, rows, { id = "phase " .. phase, align = "left" }) then
      cycle(beams, phase)
    end
  end
end

return panel
