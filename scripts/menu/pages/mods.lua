-- Turns mods on and off, and says why one cannot load.

local catalog = require("catalog")
local details = require("mod_details")
local options = require("lib.options")
local page = require("page")
local route = require("route")
local search = require("search")
local ui = require("lib.ui")

local colors = data.menu.colors

local ROW_HEIGHT, SETTINGS_WIDTH, SEARCH_HEIGHT = 64, 120, 40

local query = ""
--- The search's result, and what it was made from.
local found = { mods = {}, among = nil, query = nil }
---@type CatalogPackage?
local described = nil

---@param mod CatalogPackage
---@param x number
---@param y number
---@param width number
---@param height number
local function mod_row(mod, x, y, width, height)
  local toggle_width, games = width - SETTINGS_WIDTH - 6, catalog.get().games
  local enabled = ui.toggle("", mod.enabled, x, y, toggle_width, height, { id = "mod " .. mod.id })
  if enabled ~= mod.enabled then
    mod.enabled = enabled
    app.set_mod(mod.id, enabled)
  end
  local audience = #mod.games == 0 and locale.text("all-games") or catalog.names(games, mod.games)
  -- The manifest's path would crowd out the cause; the details keep it.
  local cause = mod.problem and string.gsub(mod.problem, "^.-mod%.json: ", "")
  local trouble = cause and locale.text("cannot-load", { problem = cause }) or mod.enabled and details.warning(mod)
  page.line(mod.name, x + 16, y + 8, toggle_width - 310, { size = 21 })
  page.line(audience, x + toggle_width - 80, y + 13, 200, { size = 15, color = colors.accent, align = "right" })
  local summary_style = { size = 15, color = trouble and colors.bad or colors.muted }
  page.excerpt(trouble or mod.description, x + 16, y + 36, toggle_width - 96, summary_style)

  local button = { id = "settings " .. mod.id, size = 17, disabled = not options.exist(mod) }
  if ui.button(locale.text("mod-settings"), x + width - SETTINGS_WIDTH, y, SETTINGS_WIDTH, height, button) then
    route.mod = mod.id
    route.open("mod_settings")
  end
end

--- The row to come back to from a mod's settings.
---@return integer?
local function returning_row()
  local row = route.mod and table.find(found.mods, catalog.find(found.mods, route.mod))
  route.mod = nil
  return row
end

local function mods_page()
  local x, y, width, height = page.begin(locale.text("page-mods"))
  local mods = catalog.get().mods
  local searchable = #mods > data.menu.menu.mods_without_search or query ~= ""
  if found.among ~= mods or found.query ~= query then
    found = { mods = search.filter(mods, query), among = mods, query = query }
  end

  local top = searchable and SEARCH_HEIGHT + 12 or 0
  local rows = { row_height = ROW_HEIGHT, focus_row = returning_row() }
  ui.list("mods", found.mods, x, y + top, width, height - top - details.HEIGHT - 10, mod_row, rows)
  if searchable then
    local field = { id = "search", placeholder = locale.text("search"), size = 18 }
    query = ui.text_field("", query, x, y, width, SEARCH_HEIGHT, field)
  end

  local _, list, row = ui.focused()
  described = list == "mods" and found.mods[row] or catalog.find(found.mods, described and described.id)
  if described then
    details.draw(described, x, y + height - details.HEIGHT, width)
  elseif #mods == 0 then
    page.empty(locale.text("no-mods", { folder = catalog.get().home }), x, y, width, height)
  elseif #found.mods == 0 then
    page.empty(locale.text("no-match"), x, y, width, height)
  end
  if page.back_button() or ui.back() then
    query = ""
    page.go_home(locale.text("page-mods"))
  end
end

return mods_page
