-- Puente: draw a bridge, test it, and send the train across. docs/puente.md has the rules and events for mods.

local sky = require("view.sky")
local ui = require("lib.ui")
local water = require("view.water")
require("view.effects")

---@class PuenteScreen
---@field open fun(played: PuenteLevel?)
---@field reload fun()
---@field level fun(): PuenteLevel The one whose landscape shows.
---@field tick fun()
---@field draw fun(): string? Returns the name of another screen to go there.

---@type table<string, PuenteScreen>
local SCREENS = {
  menu = require("screens.menu"),
  play = require("screens.play"),
  level_editor = require("level_editor"),
}

local screen = SCREENS.menu
local set_theme = require("lib.changes").only(ui.set_theme)

events.on("start", function()
  set_theme(data.puente.view.interface)
  screen = game.level() and SCREENS.play or SCREENS.menu
  screen.open()
end)

events.on("reload", function()
  set_theme(data.puente.view.interface)
  screen.reload()
end)

events.on("tick", function()
  screen.tick()
end)

events.on("draw", function()
  sky.draw(screen.level().theme)
  water.draw(screen.level())
  local wanted = screen.draw()
  if wanted then
    local played = game.level() and screen.level()
    screen = SCREENS[wanted]
    screen.open(played)
  end
end)
