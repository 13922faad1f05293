-- Draws the screen that belongs to the run's phase.

local game_over = require("screens.game_over")
local hud = require("screens.hud")
local pause = require("screens.pause")
local run = require("run")
local title = require("screens.title")
local ui = require("lib.ui")

local screens = {}

local set_theme = require("lib.changes").only(ui.set_theme)

function screens.start()
  set_theme(data.space_cowboy.interface.theme)
end

function screens.draw()
  local racing = run.phase == "flying" and not run.paused
  input.set_cursor(racing and "hidden" or "arrow")
  if run.phase == "title" then
    title.draw()
  elseif run.phase == "crashed" then
    game_over.draw()
  else
    hud.draw()
    if run.paused then
      pause.draw()
    end
  end
end

return screens
