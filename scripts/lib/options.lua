-- A ready settings screen for a game, and the lists that Moonrail's menu makes its own from. In a `draw` handler:
--
--   if options.screen() then … end -- true when the player leaves it

local bindings = require("options.bindings")
local declared = require("options.declared")
local layout = require("layout")
local paint = require("widgets.paint")
local preferences = require("options.preferences")
local text = require("text")
local theme = require("widgets.theme")
local ui = require("ui")

local options = { clash = bindings.clash }

local WIDTH, HEIGHT, PADDING, HEADER, FOOTER, BACK_WIDTH = 800, 660, 28, 84, 48, 130

--- Rows write a change here as well as asking for it, so that it shows before the next `catalog` event.
---@type Catalog?
local shown

events.on("catalog", function()
  shown = nil
end)

--- Whether a package has anything to set.
---@param package CatalogPackage
---@return boolean
function options.exist(package)
  return #package.settings + #package.actions > 0
end

--- A list of a package's settings and keys.
---@param package CatalogPackage
---@param x number
---@param y number
---@param width number
---@param height number
---@param take_focus? boolean
function options.list_package(package, x, y, width, height, take_focus)
  local style = { focus_row = take_focus and 1 or nil }
  ui.list("options " .. package.id, declared.rows(package), x, y, width, height, declared.draw_row, style)
end

--- A list of the preferences that hold in every game.
---@param catalog Catalog
---@param x number
---@param y number
---@param width number
---@param height number
---@param take_focus? boolean
function options.list_preferences(catalog, x, y, width, height, take_focus)
  local function draw_row(name, ...)
    preferences.draw_row(catalog, name, ...)
  end
  ui.list("general", preferences.NAMES, x, y, width, height, draw_row, { focus_row = take_focus and 1 or nil })
end

--- The names of the preferences, and then the rows of the running game.
---@param catalog Catalog
---@return (string|OptionRow)[]
local function screen_rows(catalog)
  ---@type (string|OptionRow)[]
  local rows = table.clone(preferences.NAMES)
  for _, package in ipairs(catalog.games) do
    if package.id == game.id() and options.exist(package) then
      local own = declared.rows(package)
      table.move(own, 1, #own, #rows + 1, rows)
    end
  end
  return rows
end

---@return Catalog
local function current_catalog()
  if not shown then
    shown = app.catalog()
    if #shown.games == 0 then
      app.read_catalog()
    end
  end
  return shown
end

--- Draws the whole screen: the preferences, and the running game's settings and keys.
---@return boolean is_left Whether the player left it in this tick.
function options.screen()
  local catalog = current_catalog()
  local x, y = layout.center(WIDTH, HEIGHT)
  local left, room = x + PADDING, WIDTH - 2 * PADDING
  ui.panel(x, y, WIDTH, HEIGHT)
  local title_style = { size = 34, color = theme.text, font = theme.font }
  text.line(locale.text("settings"), left, y + 20, room - BACK_WIDTH - PADDING, title_style)

  ui.list("settings", screen_rows(catalog), left, y + HEADER, room, HEIGHT - HEADER - FOOTER, function(row, ...)
    if type(row) == "string" then
      preferences.draw_row(catalog, row, ...)
    else
      declared.draw_row(row, ...)
    end
  end)
  local note_style = { size = 14, color = paint.shade(0.65), font = theme.font }
  text.line(locale.text("after-restart"), left, y + HEIGHT - FOOTER + 14, room, note_style)

  local back_style = { id = "back", hint = text.key(input.keys("ui_back")[1]), size = 18 }
  return ui.button(locale.text("back"), left + room - BACK_WIDTH, y + 22, BACK_WIDTH, 40, back_style) or ui.back()
end

return options
