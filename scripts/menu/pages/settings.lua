-- The player's preferences, and each package's settings and keys.

local catalog = require("catalog")
local options = require("lib.options")
local page = require("page")
local ui = require("lib.ui")

local SECTIONS_WIDTH, GAP = 230, 20
local GENERAL = { id = "" }

local chosen_id, entering = GENERAL.id, false

---@return CatalogPackage[]
local function sections()
  local all, listed = catalog.get(), { GENERAL }
  for _, packages in ipairs({ all.games, all.libraries, all.mods }) do
    for _, package in ipairs(packages) do
      if options.exist(package) then
        table.insert(listed, package)
      end
    end
  end
  return listed
end

---@param section CatalogPackage
---@param x number
---@param y number
---@param width number
---@param height number
local function section_row(section, x, y, width, height)
  local style = { id = "section " .. section.id, align = "left", selected = section.id == chosen_id }
  local clicked = ui.button(section.name or locale.text("general"), x, y, width, height, style)
  -- The keys choose as they move, but the pointer may be only passing on its way to the right.
  if clicked or ui.focused() == style.id and #input.typed_keys() > 0 and not input.down("ui_click") then
    chosen_id, entering = section.id, clicked and input.pressed("ui_accept")
  end
end

local function settings_page()
  local x, y, width, height = page.begin(locale.text("page-settings"))
  local listed = sections()
  -- Sliders keep the left key, so from one of those Escape is the way back to the sections.
  local stepping_out = ui.back() and ui.holds_arrows()
  local chosen_row = table.find(listed, catalog.find(listed, chosen_id)) or 1
  local take_focus = entering
  entering = false
  local focus_row = stepping_out and chosen_row or nil
  ui.list("sections", listed, x, y, SECTIONS_WIDTH, height, section_row, { focus_row = focus_row })

  local left, room = x + SECTIONS_WIDTH + GAP, width - SECTIONS_WIDTH - GAP
  local section = catalog.find(listed, chosen_id) or GENERAL
  if section == GENERAL then
    options.list_preferences(catalog.get(), left, y, room, height, take_focus)
  else
    options.list_package(section, left, y, room, height, take_focus)
  end
  if page.back_button() or ui.back() and not stepping_out then
    chosen_id = GENERAL.id
    page.go_home(locale.text("page-settings"))
  end
end

return settings_page
