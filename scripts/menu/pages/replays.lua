-- The last runs and the best ones.

local catalog = require("catalog")
local layout = require("lib.layout")
local page = require("page")
local ui = require("lib.ui")

local colors = data.menu.colors

local ROW_HEIGHT, TAB_WIDTH, TAB_HEIGHT, TICKS_PER_SECOND = 60, 150, 40, 60

local showing_best = false

--- Game by game, with the highest score first.
---@param a CatalogReplay
---@param b CatalogReplay
---@return boolean
local function best_order(a, b)
  if a.game ~= b.game then
    return a.game < b.game
  elseif a.score ~= b.score then
    return (a.score or -math.huge) > (b.score or -math.huge)
  end
  return a.id < b.id
end

---@return CatalogReplay[]
local function listed()
  if not showing_best then
    return catalog.get().replays
  end
  local best = {}
  for _, replay in ipairs(catalog.get().replays) do
    if replay.best then
      table.insert(best, replay)
    end
  end
  table.sort(best, best_order)
  return best
end

---@param replay CatalogReplay
---@param x number
---@param y number
---@param width number
---@param height number
local function replay_row(replay, x, y, width, height)
  if ui.button("", x, y, width, height) then
    app.watch(replay.id)
  end
  local all, seconds, right = catalog.get(), math.floor(replay.ticks / TICKS_PER_SECOND), x + width - 16
  local title = catalog.names(all.games, { replay.game }) .. (replay.level and " · " .. replay.level or "")
  page.line(title, x + 16, y + 7, width - 420, { size = 20 })
  local facts =
    { date = replay.date, seed = string.format("%d", replay.seed), mods = catalog.names(all.mods, replay.mods) }
  local details = locale.text(#replay.mods > 0 and "replay-details-with-mods" or "replay-details", facts)
  page.excerpt(details, x + 16, y + 34, width - 420, { size = 14, color = colors.muted })

  local outcome_color = replay.outcome == "won" and colors.good or colors.muted
  local outcome = locale.text("outcome-" .. replay.outcome)
  page.line(outcome, right - 270, y + 19, 110, { size = 18, color = outcome_color, align = "right" })
  local length = string.format("%d:%02d", math.floor(seconds / 60), seconds % 60)
  page.line(length, right - 170, y + 19, 90, { size = 18, align = "right" })
  if replay.score then
    local style = { size = 24, color = replay.best and colors.accent or colors.text, align = "right" }
    page.line(string.format("%.9g", replay.score), right, y + 15, 160, style)
  end
end

local function replays_page()
  local x, y, width, height = page.begin(locale.text("page-replays"))
  local tabs = layout.row(x, y, TAB_HEIGHT, 6)
  for _, tab in ipairs({ "last", "best" }) do
    local options = { selected = showing_best == (tab == "best"), size = 18 }
    if ui.button(locale.text("tab-" .. tab), (tabs(TAB_WIDTH)), y, TAB_WIDTH, TAB_HEIGHT, options) then
      showing_best = tab == "best"
    end
  end

  local replays, top = listed(), TAB_HEIGHT + 12
  local id = showing_best and "best" or "last"
  ui.list(id, replays, x, y + top, width, height - top, replay_row, { row_height = ROW_HEIGHT })
  if #replays == 0 then
    local words = locale.text(showing_best and "no-scores" or "no-replays")
    page.empty(words, x, y, width, height)
  end
  if page.back_button() or ui.back() then
    page.go_home(locale.text("page-replays"))
  end
end

return replays_page
