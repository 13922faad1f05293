-- A ready pause menu, which stops the world and leads to the settings. Call it last in a `draw` handler:
--
--   pause.menu(input.pressed("pause"))

local layout = require("layout")
local options = require("options")
local text = require("text")
local theme = require("widgets.theme")
local ui = require("ui")

local pause = {}

local WIDTH, HEIGHT, PADDING, BUTTON_HEIGHT = 340, 336, 28, 48

---@type "playing"|"buttons"|"settings"
local page = "playing"
local speed_in_play = 1

local function resume()
  page = "playing"
  world.set_speed(speed_in_play)
end

local function draw_buttons()
  local x, y = layout.center(WIDTH, HEIGHT)
  local room = WIDTH - 2 * PADDING
  ui.panel(x, y, WIDTH, HEIGHT)
  local title_style = { size = 34, color = theme.text, font = theme.font, align = "center" }
  text.line(locale.text("paused"), x + WIDTH / 2, y + 20, room, title_style)
  local column = layout.column(x + PADDING, y + 84, room, 10)
  if ui.button(locale.text("resume"), column(BUTTON_HEIGHT)) then
    resume()
  end
  if ui.button(locale.text("restart"), column(BUTTON_HEIGHT)) then
    game.restart({ level = game.level() })
  end
  if ui.button(locale.text("settings"), column(BUTTON_HEIGHT)) then
    page = "settings"
  end
  if ui.button(locale.text("quit"), column(BUTTON_HEIGHT)) then
    game.quit()
  end
end

---@return boolean
function pause.is_open()
  return page ~= "playing"
end

--- Draws the menu while it is open.
---@param is_toggled boolean Whether the game's key for it was pressed in this tick.
function pause.menu(is_toggled)
  if page == "playing" then
    if is_toggled then
      page = "buttons"
      speed_in_play = world.speed()
      world.set_speed(0)
    end
    return
  end
  local width, height = draw.size()
  draw.rect(0, 0, width, height, "#00000070")
  if page == "settings" then
    if options.screen() then
      page = "buttons"
      ui.focus(locale.text("settings"))
    end
  elseif is_toggled or ui.back() then
    resume()
  else
    draw_buttons()
  end
end

return pause
