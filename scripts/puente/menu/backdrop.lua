-- The landscape behind the menus.

local drafts = require("level_editor.drafts")
local level_file = require("level_file")
local stage = require("stage")
local viewport = require("view.viewport")

local backdrop = {}

---@type PuenteLevel
local landscape

---@param theme string
function backdrop.set(theme)
  landscape = level_file.read(drafts.with(drafts.blank(), "theme", theme)) or assert(level_file.read(drafts.blank()))
  viewport.fit_grid()
  viewport.cut()
  stage.set(landscape)
end

---@return PuenteLevel
function backdrop.level()
  return landscape
end

function backdrop.tick()
  viewport.update()
end

--- Darkens it, so that white letters can be read on any sky.
function backdrop.shade()
  local width, height = draw.size()
  draw.rect(0, 0, width, height, "#141826b0", { fade = "#14182650" })
end

return backdrop
