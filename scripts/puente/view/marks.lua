-- What is written on the bridge: labels, the force under the cursor, and the first joint to fail.

local bars = require("screens.bars")
local cursor = require("editor.cursor")
local depth = require("view.depth")
local grid = require("grid")
local letters = require("lib.text")
local text = require("text")

local marks = {}

local style = data.puente.view

--- A label that points at a place in the world, and stays on the canvas and clear of the top bar.
---@param words string
---@param position vector
---@param color Color?
---@param below boolean?
function marks.label(words, position, color, below)
  local at, font = camera.to_screen(position), { size = 17, color = color or style.interface.text, align = "center" }
  local width, height = draw.measure(words, font)
  below = below or at.y - height - 36 < bars.TOP
  local x, away = math.max(width / 2 + 16, math.min(at.x, draw.size() - width / 2 - 16)), below and 1 or -1
  local edge, panel = at.y + 26 * away, style.interface.panel
  local top = below and edge or edge - height - 10
  draw.on_screen()
  draw.rect(x - width / 2 - 10, top, width + 20, height + 10, panel, { radius = 6 })
  draw.polygon({ vec(at.x - 6, edge), vec(at.x + 6, edge), vec(at.x, edge - 7 * away) }, panel)
  draw.text(words, x, top + 5, font)
end

---@param position vector
---@param radius number
---@param color Color
function marks.ring(position, radius, color)
  draw.in_world(depth.MARKS)
  draw.circle(position.x, position.y, radius + 0.04, style.outline_color, { outline = 0.16 })
  draw.circle(position.x, position.y, radius, color, { outline = 0.08 })
  draw.on_screen()
end

---@param trial Trial
function marks.first_break(trial)
  local first = trial.first_break
  if first then
    local at = grid.to_world(first.point)
    marks.ring(at, 0.7, style.fault_color)
    local words = locale.text("first-to-fail", { force = letters.number(first.force / 1000) })
    marks.label(words, at - vec(0, 0.3), style.warning_text_color, true)
  end
end

---@param member Member
---@return string
local function reading(member)
  if member.broken then
    return locale.text("broken")
  end
  return locale.text("reading", {
    kind = locale.text(member.force >= 0 and "tension" or "compression"),
    force = letters.number(math.abs(member.force) / 1000, 1),
    share = text.percent(member.stress),
  })
end

---@param members Member[]
function marks.hovered_force(members)
  if not cursor.point then
    return
  end
  local hovered, nearest = nil, style.pick_distance
  for _, member in ipairs(members) do
    local distance = cursor.distance(member.ends[1]:position(), member.ends[2]:position())
    if distance < nearest then
      hovered, nearest = member, distance
    end
  end
  if hovered then
    marks.label(reading(hovered), cursor.position)
  end
end

return marks
