-- The first screen: the games, and the way to the other pages.

local catalog = require("catalog")
local layout = require("lib.layout")
local logo = require("logo")
local page = require("page")
local preview = require("preview")
local route = require("route")
local ui = require("lib.ui")

local colors = data.menu.colors

local SIDEBAR, MARGIN, GAMES_TOP, FOOTER = 430, 40, 178, 56
local GAME_HEIGHT, LINK_HEIGHT, GAP, ABOUT_HEIGHT, PROBLEM_HEIGHT = 36, 34, 6, 80, 124
local LINKS = { "mods", "replays", "settings", "quit" }

---@type string?
local shown_id = nil
local is_first_draw = true

---@param entry CatalogPackage
---@param x number
---@param y number
---@param width number
---@param height number
local function game_row(entry, x, y, width, height)
  local id = "game " .. entry.id
  local options = { id = id, align = "left", size = 22, primary = not entry.problem }
  if ui.button(entry.name, x, y, width, height, options) and not entry.problem then
    store.set("last_game", entry.id)
    app.play(entry.id)
  end
  if ui.focused() == id then
    shown_id = entry.id
  end
end

--- The menu starts afresh after each game, so the way back to that game's row is in the store.
---@param games CatalogPackage[]
---@return integer?
local function last_played_row(games)
  local last = catalog.find(games, store.get("last_game"))
  return last and table.find(games, last)
end

--- Why a game cannot start may take more room than the sidebar has.
---@param problem string
local function draw_problem(problem)
  local width, height = draw.size()
  local x, y, room = SIDEBAR + MARGIN, height - MARGIN - PROBLEM_HEIGHT, width - SIDEBAR - 2 * MARGIN
  ui.panel(x, y, room, PROBLEM_HEIGHT)
  local words = locale.text("cannot-start", { problem = problem })
  page.paragraph(words, x + 20, y + 16, 4, { size = 18, wrap = room - 40, color = colors.bad })
end

--- Such as "2 on".
---@return string?
local function mods_note()
  local on = 0
  for _, mod in ipairs(catalog.get().mods) do
    on = on + (mod.enabled and 1 or 0)
  end
  return on > 0 and locale.text("mods-on", { count = on }) or nil
end

local function home()
  local games, height = catalog.get().games, select(2, draw.size())
  local width = SIDEBAR - 2 * MARGIN
  draw.rect(0, 0, SIDEBAR, height, colors.sidebar)
  draw.rect(SIDEBAR - 1, 0, 1, height, draw.alpha(colors.text, 0.12))
  logo.draw(MARGIN, 38)

  local links_top = height - FOOTER - #LINKS * (LINK_HEIGHT + GAP)
  draw.text(locale.text("games"), MARGIN, GAMES_TOP - 24, { size = 14, color = colors.muted })
  local list_height = math.min(math.max(1, #games) * (GAME_HEIGHT + GAP) - GAP, links_top - GAMES_TOP - ABOUT_HEIGHT)
  local options = { row_height = GAME_HEIGHT, focus_row = is_first_draw and last_played_row(games) or nil }
  is_first_draw = false
  ui.list("games", games, MARGIN, GAMES_TOP, width, list_height, game_row, options)
  if #games == 0 then
    page.line(locale.text("no-games"), MARGIN, GAMES_TOP, width, { size = 20 })
  end

  local entry = catalog.find(games, shown_id) or games[1]
  preview.want(entry and not entry.problem and entry.preview and entry.id or nil)
  if entry then
    local style = { size = 16, wrap = width, color = colors.soft }
    page.paragraph(entry.description, MARGIN, GAMES_TOP + list_height + 12, 3, style)
  end
  if entry and entry.problem then
    draw_problem(entry.problem)
  end

  local column = layout.column(MARGIN, links_top, width, GAP)
  for _, link in ipairs(LINKS) do
    local x, y = column(LINK_HEIGHT)
    local hint = link == "mods" and mods_note() or nil
    local label = locale.text(link == "quit" and "quit" or "page-" .. link)
    local clicked = ui.button(label, x, y, width, LINK_HEIGHT, { align = "left", hint = hint })
    if clicked and link == "quit" then
      game.quit()
    elseif clicked then
      route.open(link)
      preview.want(nil)
    end
  end

  local footer = { size = 14, color = colors.muted }
  draw.text(locale.text("live-tools"), MARGIN, height - 44, footer)
  footer.align = "right"
  draw.text("v" .. catalog.get().version, MARGIN + width, height - 44, footer)
end

return home
