-- One mod's settings and keys, reached from the list of mods.

local catalog = require("catalog")
local options = require("lib.options")
local page = require("page")
local route = require("route")
local ui = require("lib.ui")

local function mod_settings()
  local mod = catalog.find(catalog.get().mods, route.mod)
  if mod then
    options.list_package(mod, page.begin(mod.name))
  end
  if not mod or page.back_button() or ui.back() then
    route.open("mods")
  end
end

return mod_settings
