-- Puente: draw a bridge, test it, and send the train across. docs/puente.md has the rules and events for mods.

local bookmark = require("bookmark")
local conditions = require("view.conditions")
local music = require("view.music")
local play = require("screens.play")
local sky = require("view.sky")
local ui = require("lib.ui")
local water = require("view.water")
require("listing")
require("view.effects")

---@class PuenteScreen
---@field open fun(subject: any)
---@field reload fun()
---@field level fun(): PuenteLevel The one whose landscape shows.
---@field tick fun()
---@field draw fun(): string?, any Returns the name of another screen to go there, and the subject to open it with.

--- The module of each screen. It is loaded when the screen first opens, so a level starts without the others.
local SCREENS = {
  menu = "menu",
  my_levels = "menu.my_levels",
  ending = "menu.ending",
  play = "screens.play",
  level_editor = "level_editor",
}

---@type PuenteScreen
local screen = play
local set_theme = require("lib.changes").only(ui.set_theme)

events.on("start", function()
  set_theme(data.puente.view.interface)
  screen = game.level() and play or require(SCREENS[bookmark.take_screen()] or SCREENS.menu)
  screen.open()
end)

events.on("reload", function()
  set_theme(data.puente.view.interface)
  screen.reload()
end)

events.on("tick", function()
  screen.tick()
  music.play(screen.level().theme)
end)

events.on("draw", function()
  sky.draw(screen.level().theme)
  water.draw()
  conditions.draw_wind(screen.level())
  local wanted, subject = screen.draw()
  if wanted then
    screen = require(SCREENS[wanted])
    screen.open(subject)
  end
end)
