-- Draws the screen that belongs to the run's mode and phase. It loads only the screens that this run can show.

local mode = require("mode")
local pages = require("screens.pages")
local pause = require("screens.pause")
local run = require("run")
local ui = require("lib.ui")

local game_over = mode.is_frontier and require("frontier.screens.game_over") or require("screens.game_over")
local hud = mode.is_frontier and require("frontier.screens.hud") or require("screens.hud")
local title = game.from_menu() and require("screens.title") or nil

local screens = {}

local set_theme = require("lib.changes").only(ui.set_theme)

function screens.start()
  set_theme(data.space_cowboy.interface.theme)
end

function screens.draw()
  input.set_cursor(run.is_racing() and "hidden" or "arrow")
  if pages.draw() then
    return
  elseif title and run.phase == "title" then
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
