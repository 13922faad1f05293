-- The count of berries, the first hint, the last screen and the pause menu.

local atlas = require("lib.atlas")
local journey = require("journey")
local layout = require("lib.layout")
local pause = require("lib.pause")
local sprites = require("sprites")
local text = require("lib.text")
local ui = require("lib.ui")

local HINT_SECONDS = 8

local function draw_berries()
  ui.panel(20, 20, 176, 60)
  atlas.draw(atlas.frame(sprites.SHEET, "berry", 0), 56, 54, 4)
  draw.text(journey.berries .. " / " .. journey.all_berries, 134, 34, { size = 26, align = "center" })
end

local function draw_hint()
  local keys = {}
  for _, action in ipairs({ "left", "right", "jump", "drop" }) do
    keys[action] = text.key(input.keys(action)[1]) or "?"
  end
  local width, height = draw.size()
  draw.text(locale.text("hint", keys), width / 2, height - 56, { align = "center", color = "#fff3dc" })
end

local function draw_ending()
  local x, y = 100, 140
  ui.panel(x, y, 440, 280)
  draw.text(locale.text("home"), x + 220, y + 20, { size = 40, align = "center", color = "#ffd95a" })
  local summary = { berries = journey.berries, seconds = math.round(journey.seconds) }
  summary.best = store.get_record("berries") or 0
  draw.text(locale.text("summary", summary), x + 220, y + 80, { size = 20, align = "center" })
  local column = layout.column(x + 28, y + 148, 384, 10)
  if ui.button(locale.text("again"), column(48)) then
    game.restart()
  end
  if ui.button(locale.text("lib:quit"), column(48)) then
    game.quit()
  end
end

events.on("start", function()
  ui.set_theme({ accent = "#f28a3c", panel = "#2b1d3aeb", text = "#fff3dc", radius = 2 })
  sound.repeating("assets/music.ogg", { volume = 0.35, music = true })
end)

events.on("draw", function()
  draw_berries()
  if journey.is_over and not pause.is_open() then
    draw_ending()
    return
  end
  if journey.seconds < HINT_SECONDS and not pause.is_open() then
    draw_hint()
  end
  pause.menu(input.pressed("pause"))
end)
