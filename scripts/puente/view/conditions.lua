-- Shows what a level will do to the bridge: streaks of wind, and a panel with the weather and the order of traffic.

local depth = require("view.depth")
local letters = require("lib.text")
local mesh = require("view.mesh")
local session = require("session")
local slots = require("lib.hud")
local wind = require("problems.wind")

local conditions = {}

local style = data.puente.view
local STREAKS, FIELD = 46, vec(70, 32)
local WIDTH, ROW, PADDING = 230, 22, 8

--- A streak's place follows from its number and the time, so none is stored.
---@param level PuenteLevel
function conditions.draw_wind(level)
  if level.wind == 0 then
    return
  end
  local time = session.shown and session.shown.time or game.time()
  local trail = wind.at(level, time) * 0.06
  draw.in_world(depth.KEEP_OUT)
  for streak = 1, STREAKS do
    local age = (time * 1.1 + mesh.scatter(streak, 1)) % 1
    local middle = vec(mesh.scatter(streak, 2) - 0.5, mesh.scatter(streak, 3) - 0.3) * FIELD
    local at = middle + vec(level.wind * 0.3, trail.y * 3) * (age - 0.5)
    draw.line(at.x, at.y, at.x - trail.x, at.y - trail.y, { 1, 1, 1, 0.55 * math.sin(age * math.pi) }, 0.06)
  end
  draw.on_screen()
end

---@param level PuenteLevel
---@return {words: string, is_now: boolean?}[]
local function rows_of(level)
  local rows, now = {}, session.shown and session.shown.phase
  for place, phase in ipairs(#level.phases > 1 and level.phases or {}) do
    table.insert(rows, { words = place .. "  " .. locale.text("phase-" .. phase), is_now = place == now })
  end
  if level.wind ~= 0 then
    table.insert(rows, { words = locale.text("gusts", { speed = letters.number(math.abs(level.wind)) }) })
  end
  if level.earthquake > 0 then
    table.insert(rows, { words = locale.text("tremors", { strength = letters.number(level.earthquake, 2) }) })
  end
  return rows
end

events.on("puente.hud", function(level)
  local rows = rows_of(level)
  if #rows == 0 then
    return
  end
  local height = #rows * ROW + 2 * PADDING
  local x, y = slots.slot("top_left", WIDTH, height)
  draw.rect(x, y, WIDTH, height, style.interface.panel, { radius = 10 })
  for place, row in ipairs(rows) do
    local font = { size = 16, color = row.is_now and style.interface.accent or style.interface.text }
    letters.line(row.words, x + 14, y + PADDING + (place - 1) * ROW, WIDTH - 28, font)
  end
end)

return conditions
