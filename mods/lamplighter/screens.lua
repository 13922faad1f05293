-- The count of lamps, the hints, the last screen and the pause menu.

local lamps = require("lamps")
local layout = require("lib.layout")
local pause = require("lib.pause")
local text = require("lib.text")
local ui = require("lib.ui")

local HINT_SECONDS, GOLD = 10, "#ffd080"

---@param action string
---@return string
local function key_for(action)
  return text.key(input.keys(action)[1]) or "?"
end

local function draw_count()
  local lit, all = lamps.count()
  ui.panel(20, 20, all * 30 + 22, 48)
  for place = 1, all do
    draw.circle(16 + place * 30, 44, 10, GOLD, { outline = place > lit and 2 or nil })
  end
end

---@param words string
---@param x number
---@param y number
local function draw_label(words, x, y)
  local width = draw.measure(words, { size = 20 }) + 32
  ui.panel(x - width / 2, y, width, 41)
  draw.text(words, x, y + 8, { size = 20, align = "center" })
end

local function draw_hints()
  local lamp = lamps.in_reach()
  if lamp then
    local point, is_in_front = camera.to_screen(lamp:position() + vec(0, 1.4, 0))
    if is_in_front then
      draw_label(locale.text("light", { key = key_for("light") }), point.x, point.y)
    end
  elseif lamps.seconds < HINT_SECONDS then
    local width, height = draw.size()
    local keys = { forward = key_for("forward"), jump = key_for("jump") }
    draw_label(locale.text(input.uses_pad() and "hint-pad" or "hint-mouse", keys), width / 2, height - 70)
  end
end

local function draw_ending()
  local x, y = 60, 220
  ui.panel(x, y, 440, 280)
  draw.text(locale.text("all-lit"), x + 220, y + 24, { size = 32, align = "center", color = GOLD })
  local best = store.get_record("seconds") or lamps.seconds
  local summary = locale.text("summary", { seconds = math.round(lamps.seconds), best = math.round(best) })
  draw.text(summary, x + 220, y + 80, { size = 20, align = "center" })
  local column = layout.column(x + 28, y + 148, 384, 10)
  if ui.button(locale.text("again"), column(48)) then
    game.restart()
  end
  if ui.button(locale.text("lib:quit"), column(48)) then
    game.quit()
  end
end

events.on("draw", function()
  draw_count()
  if lamps.is_over and not pause.is_open() then
    draw_ending()
  else
    if not pause.is_open() then
      draw_hints()
    end
    pause.menu(input.pressed("pause"))
  end
  input.set_cursor((lamps.is_over or pause.is_open()) and "arrow" or "locked")
end)
