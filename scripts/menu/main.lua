local backdrop = require("backdrop")
local catalog = require("catalog")
local preview = require("preview")
local route = require("route")
local ui = require("lib.ui")

local colors = data.menu.colors

---@type table<string, fun()>
local PAGES = {
  home = require("pages.home"),
  mods = require("pages.mods"),
  mod_settings = require("pages.mod_settings"),
  replays = require("pages.replays"),
  settings = require("pages.settings"),
}

local function refresh()
  ui.set_theme({ accent = colors.accent, panel = colors.panel, text = colors.text })
  catalog.refresh()
end

events.on("start", function()
  refresh()
  if catalog.get().after_replay then
    route.open("replays")
  elseif catalog.find(catalog.get().mods, catalog.get().installed) then
    route.mod = catalog.get().installed
    route.open("mods")
  end
end)
events.on("reload", refresh)
events.on("catalog", refresh)

events.on("draw", function()
  if not preview.is_playing() then
    backdrop.draw(route.page ~= "home")
  end
  preview.draw_curtain()
  PAGES[route.page]()
end)
